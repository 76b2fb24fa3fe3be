// The "Try a search" tab, which shows admins the passages that a search finds for them, or for a member of some groups.

import { address, setQuery } from "../lib/address.js";
import { age } from "../lib/age.js";
import { api, path } from "../lib/api.js";
import { fill, h, submitting } from "../lib/dom.js";
import { languageOf, t } from "../lib/i18n.js";
import { announce, complain } from "../lib/notices.js";
import { facts } from "../lib/parts.js";
import { groupsField } from "./groups.js";
import { empty, select } from "./page.js";

export async function trialSearch({ groups: known }, { signal }) {
  const { q = "", as = "", groups = "", email = "" } = address().query;
  const query = h("input.field", { type: "search", value: q, required: true });
  const who = select([
    ["", t("An admin, who sees everything")],
    ["member", t("A member of these groups")],
  ]);
  const initial = groups.split(",").filter(Boolean);
  const member = groupsField(known, {
    label: t("Groups, separated by commas"),
    initial,
    placeholder: t("None"),
    summary: false,
  });
  const mailbox = h("input.field", { type: "email", value: email });
  const person = h("label", t("E-mail address"), mailbox);
  const results = h("div");
  let latest;

  async function search() {
    const asker = who.value ? { groups: member.value(), email: mailbox.value } : {};
    const asked = (latest = { query: query.value, ...asker });
    const { passages } = await api.post("team/search", asked, { signal });
    if (asked !== latest) return;
    setQuery({ q: asked.query, as: who.value, groups: asked.groups?.join(","), email: asked.email });
    const rows = passages.map((found) => h("li", passage(found, source(found), age(found))));
    const found = rows.length ? h("ul.rows", rows) : empty("search", t("No passage matches."));
    fill(results, h("h2.section", t("Passages that the team would find")), found);
    announce(t("Passages: {count}", { count: rows.length }));
  }

  who.onchange = () => (member.element.hidden = person.hidden = mailbox.disabled = !who.value);
  who.value = as;
  who.onchange();
  if (q) await search();
  const form = h(
    "form.filters",
    { role: "search", onsubmit: submitting(() => search().catch(complain)) },
    h("label.wide", t("Question or words"), query),
    h("label", t("Search as"), who),
    member.element,
    person,
    h("button.button.primary", t("Search")),
  );
  return [form, results];
}

const source = ({ source, document_id }) =>
  document_id ? h("a", { href: path`#/document/${document_id}` }, source) : source;

export function passage({ text, heading, place }, origin, itsAge) {
  return h(
    "div.record",
    { lang: languageOf(text) },
    heading && h("span.row-title", heading.replaceAll(" > ", " › ")),
    h("p.passage.plain-text", text),
    facts(origin, place, itsAge),
  );
}
