// Keeps the list of the team's documents up to date, and has the dialogs that change their groups or delete them.

import { api, path } from "../lib/api.js";
import { emit, every, h, on } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { ask, complain, confirmDeletion } from "../lib/notices.js";
import { groupsField } from "./groups.js";
import { settle } from "./transfers.js";

/**
 * Return an EventTarget with `{documents, problems, collections, groups}`, which is refreshed until `signal` is
 * aborted. It dispatches `change` when the documents or the problems change.
 */
export async function watchDocuments({ team, signal }) {
  const collections = team.specialists.filter(({ kinds }) => kinds.includes("documents")).map(({ name }) => name);
  const holdings = Object.assign(new EventTarget(), { collections, groups: [] });
  let before;
  async function refresh() {
    const routes = ["documents", "team/groups", "team/sources"].map((route) => api.get(route, { signal }));
    const [{ documents }, { groups }, { sources, embedding_fault }] = await Promise.all(routes);
    const problems = sources.flatMap(({ report }) => report?.problems ?? []);
    if (embedding_fault) problems.push({ name: t("Search by meaning"), detail: embedding_fault });
    holdings.groups.splice(0, Infinity, ...groups);
    settle(Object.assign(holdings, { documents, problems }).documents);
    if (before !== (before = JSON.stringify([documents, problems]))) holdings.dispatchEvent(new Event("change"));
  }
  await refresh();
  every(2, () => (holdings.documents.some(({ status }) => status === "indexing") ? refresh() : null), signal);
  every(20, refresh, signal);
  on("documents", () => refresh().catch(complain), signal);
  return holdings;
}

export function changeGroups(documents, known) {
  const initial = [...new Set(documents.flatMap(({ groups }) => groups))];
  const differ = documents.some(({ groups }) => groups.length !== initial.length);
  const field = groupsField(known, { initial });
  const title =
    documents.length > 1 ? t("Who may read these {length} files?", documents) : t("Who may read {name}?", documents[0]);
  const warning = differ && h("p.quiet", t("Their groups differ now. All will get the same."));
  const action = () => forEach(documents, ({ id }) => api.patch(path`documents/${id}`, { groups: field.value() }));
  return ask(title, [warning, field.element], { label: t("Save"), action });
}

export function deleteDocuments(documents) {
  const title = documents.length > 1 ? t("Delete these {length} files?", documents) : t("Delete {name}?", documents[0]);
  const remove = async ({ id }) => settle([await api.delete(path`documents/${id}`)]);
  return confirmDeletion(title, t("Answers will no longer be drawn from there."), () => forEach(documents, remove));
}

/** Apply `change` to each document. One that is already gone is skipped, so a batch that failed can be tried again. */
async function forEach(documents, change) {
  try {
    for (const document of documents) {
      await change(document).catch((error) => {
        if (error.status !== 404) throw new Error(`${document.name}: ${error.message}`);
      });
    }
  } finally {
    emit("documents");
  }
}
