// The admins' Sources page, which shows each source of documents with the result of its last sync.

import { queryOf } from "../lib/address.js";
import { api, path } from "../lib/api.js";
import { every, h, slot } from "../lib/dom.js";
import { list, number, when } from "../lib/format.js";
import { t } from "../lib/i18n.js";
import { complain, confirmDeletion } from "../lib/notices.js";
import { badge, facts } from "../lib/parts.js";
import { empty, page } from "./page.js";

const SKIPPED = {
  unreadable: (count) => t("Skipped, of no readable type: {count}", { count }),
  excluded: (count) => t("Excluded: {count}", { count }),
  restricted: (count) => t("Skipped as restricted: {count}", { count }),
  link: (count) => t("Links not followed: {count}", { count }),
};

export default async function sourcesView({ signal }) {
  const { sources } = await api.get("team/sources", { signal });
  const rows = new Map(sources.map((source) => [source.key, sourceRow(source, () => refresh())]));
  async function refresh() {
    for (const source of (await api.get("team/sources", { signal })).sources) rows.get(source.key)?.show(source);
  }
  every(2, refresh, signal);
  const nothing = empty(
    "sync",
    t("No specialist has a folder, site or other source. They are named in the team file."),
  );
  const content = rows.size
    ? h(
        "ul.rows",
        [...rows.values()].map(({ element }) => element),
      )
    : nothing;
  return page(
    t("Sources"),
    t("Where the documents come from. Each source is synced by itself, from time to time."),
    content,
  );
}

export const problemLine = ({ name, detail }) =>
  h("p.problem", t("{name} is not up to date.", { name }), h("small", { lang: "en" }, detail));

function sourceRow(first, refresh) {
  const [state, details] = [h("span", { role: "status" }), h("div.problems")];
  const [drawState, drawDetails] = [slot(state), slot(details)];
  const onclick = () =>
    api
      .post(path`team/sources/${first.key}/sync`)
      .then(refresh)
      .catch(complain);
  const now = h("button.button", { onclick, "aria-label": `${t("Sync now")}: ${first.id}` }, t("Sync now"));
  function confirmation({ report }) {
    if (!report?.missing) return null;
    const label = t("Delete the missing files ({count})", { count: number(report.missing) });
    const consequence = t("Do this only if they were removed on purpose, and the source is working.");
    const confirm = () => api.post(path`team/sources/${first.key}/confirm`).then(refresh);
    return h("div.buttons", h("button.button", { onclick: () => confirmDeletion(label, consequence, confirm) }, label));
  }
  function show(source) {
    drawState([source.state, source.report], () => stateBadge(source));
    drawDetails(source, () => [describe(source), confirmation(source)]);
  }
  show(first);
  const head = h("div.row-head", h("span.row-title", first.id), h("span.buttons", state, now));
  return { element: h("li", h("div.record.synced", head, details)), show };
}

function stateBadge({ state, report }) {
  if (state === "syncing") return badge("plain", "sync", t("Syncing"));
  if (state === "waiting") return badge("plain", "clock", t("Waiting"));
  return report.problems.length ? badge("bad", "alert", t("Failed")) : badge("good", "check", t("Up to date"));
}

function describe({ id, kind, collection, groups, mirrors, documents, finished_at, report }) {
  const files = (label, more) => h("a", { href: `#/documents${queryOf({ origin: `source:${id}`, ...more })}` }, label);
  return [
    facts(
      h("span.tag", kind),
      collection,
      files(t("Files: {count}", { count: number(documents) })),
      groups.length > 0 && t("Only for {groups}", { groups: list(groups) }),
      mirrors && t("Permissions are mirrored"),
    ),
    report && [
      facts(
        [t("Last sync"), " ", when(finished_at)],
        t("New or changed: {count}", { count: number(report.indexed) }),
        t("Removed: {count}", { count: number(report.deleted) }),
        report.failed > 0 && files(t("Failed: {count}", { count: number(report.failed) }), { status: "failed" }),
        ...Object.entries(report.skipped).map(([why, count]) => SKIPPED[why](number(count))),
      ),
      report.remarks.map((remark) => h("p.detail", { lang: "en" }, remark)),
      report.problems.map(problemLine),
    ],
  ];
}
