// The badges and the dialog for a document that an admin has excluded, or marked as superseded by another.

import { api, path } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { folded } from "../lib/format.js";
import { t } from "../lib/i18n.js";
import { ask } from "../lib/notices.js";
import { badge } from "../lib/parts.js";
import { select } from "./page.js";

const MOST_CHOICES = 200;

export const markBadges = ({ excluded, superseded_by }) => [
  excluded && badge("warn", "lock", t("Excluded")),
  superseded_by && badge("warn", "file", t("Superseded")),
];

/** Return a line that links to the document's successor, or says that it has been deleted. */
export async function successorLine({ superseded_by: id }, signal) {
  if (!id) return null;
  try {
    const { name } = await api.get(path`documents/${id}`, { signal });
    return h("p", h("a", { href: path`#/document/${id}` }, t("Superseded by {name}", { name })));
  } catch (error) {
    if (error.status !== 404) throw error;
    return h("p.quiet", t("The document that superseded it has been deleted."));
  }
}

/** Ask which document supersedes this one, and resolve to whether that was saved. */
export async function supersede(document, signal) {
  const { documents } = await api.get("documents", { signal });
  const others = documents.filter(({ id, passages }) => id !== document.id && passages);
  const choice = Object.assign(select([]), { required: true });
  const filter = h("input.field", { type: "search", oninput: () => offer() });
  function offer() {
    const named = others.filter(({ name }) => folded(name).includes(folded(filter.value.trim())));
    const label = ({ name, collection }) => (collection === document.collection ? name : `${name} (${collection})`);
    const options = named.slice(0, MOST_CHOICES).map((other) => h("option", { value: other.id }, label(other)));
    choice.replaceChildren(...(options.length === 1 ? [] : [h("option")]), ...options);
  }
  offer();
  const content = [
    h("p.quiet", t("Searches will leave it out. An agent can still read it by name, and is told that it is superseded.")),
    h("label", t("File name"), filter),
    h("label", t("The newer document"), choice),
  ];
  const action = () => api.patch(path`documents/${document.id}`, { superseded_by: choice.value });
  return ask(t("Which document supersedes {name}?", document), content, { label: t("Save"), action });
}

/** Ask whether to exclude the document, and resolve to whether that was saved. */
export function exclude(document) {
  const consequence = t("No agent will read it. Only admins can open it, even from an earlier answer.");
  const action = () => api.patch(path`documents/${document.id}`, { excluded: true });
  return ask(t("Exclude {name}?", document), h("p.quiet", consequence), { label: t("Exclude"), action });
}
