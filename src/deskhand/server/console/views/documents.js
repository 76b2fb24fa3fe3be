// The admins' Documents page, for uploading documents, finding them, and changing many at once.

import { dated } from "../lib/age.js";
import { path } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { bytes, day, folded, list, number } from "../lib/format.js";
import { t } from "../lib/i18n.js";
import { announce } from "../lib/notices.js";
import { facts } from "../lib/parts.js";
import { markBadges } from "./document-marks.js";
import { sharedWith } from "./groups.js";
import { changeGroups, deleteDocuments, watchDocuments } from "./holdings.js";
import { empty, filters, page, pagedList, pagesOf, select, tabs } from "./page.js";
import { problemLine } from "./sources.js";
import { STATUSES, statusBadge } from "./transfers.js";
import { trialSearch } from "./trial-search.js";
import { uploader } from "./uploader.js";

const URGENCY = { failed: 2, indexing: 1 };
const MARKS = [
  ["superseded_by", t("Superseded")],
  ["excluded", t("Excluded")],
];
const TABS = [
  ["#/documents", t("Files")],
  ["#/documents/search", t("Try a search")],
];

export default async function documentsView(context, tab) {
  const holdings = await watchDocuments(context);
  const frame = (...content) => page(t("Documents"), t("What the team answers from."), content);
  if (!holdings.collections.length)
    return frame(empty("file", t("No specialist has documents. Give one “documents: true” in the team file.")));
  if (tab === "search") return frame(tabs(TABS, 1), await trialSearch(holdings, context));
  return frame(tabs(TABS, 0), problems(holdings), uploader(context, holdings), await files(holdings));
}

export function documentFacts(document, withCollection) {
  const { collection, folder, groups, sharing, size, passages, indexed_at, date } = document;
  return facts(
    withCollection && collection,
    passages > 0 && t("Passages: {count}", { count: number(passages) }),
    size > 0 && bytes(size),
    dated(date),
    indexed_at && t("Read {date}", { date: day(indexed_at) }),
    groups.length > 0 && t("Only for {groups}", { groups: list(groups) }),
    ...sharedWith(sharing),
    folder && h("span", { title: folder }, t("Synced")),
  );
}

function problems(holdings) {
  const element = h("div.problems");
  const draw = () => fill(element, holdings.problems.map(problemLine));
  holdings.addEventListener("change", draw);
  draw();
  return element;
}

function fileFilters({ collections, documents }, onChange) {
  const any = ["", t("Any")];
  const groups = [...new Set(documents.flatMap((document) => document.groups))].sort();
  const sources = [...new Set(documents.map(({ folder }) => folder))].filter(Boolean).map((id) => [`source:${id}`, id]);
  const statuses = ["indexed", "indexing", "failed"].map((status) => [status, STATUSES[status][2]]);
  const shared = documents.some(({ sharing }) => sharing.length) ? [["shared", t("Set by its source")]] : [];
  const readers = [any, ["everyone", t("Everyone")], ...shared, ...groups.map((name) => [`group:${name}`, name])];
  const fields = {
    q: [t("File name"), h("input.field", { type: "search" })],
    ...(collections.length > 1 && {
      collection: [t("Collection"), select([any, ...collections.map((name) => [name, name])])],
    }),
    status: [t("Status"), select([any, ...statuses, ["warning", t("With a warning")], ...MARKS])],
    readers: [t("Readers"), select(readers)],
    origin: [t("Origin"), select([any, ["upload", t("Uploaded")], ["synced", t("Synced")], ...sources])],
  };
  return filters(fields, onChange);
}

function matches(document, wanted) {
  const { name, status, detail, groups, sharing, folder, collection } = document;
  const marks = MARKS.map(([mark]) => document[mark] && mark);
  const statuses = [status, status === "indexed" && detail && "warning", ...marks];
  const limits = [...groups.map((group) => `group:${group}`), ...(sharing.length ? ["shared"] : [])];
  const readers = limits.length ? limits : ["everyone"];
  return (
    folded(wanted.q)
      .split(/\s+/)
      .every((word) => folded(name).includes(word)) &&
    (!wanted.collection || collection === wanted.collection) &&
    (!wanted.status || statuses.includes(wanted.status)) &&
    (!wanted.readers || readers.includes(wanted.readers)) &&
    (!wanted.origin || [folder ? "synced" : "upload", `source:${folder}`].includes(wanted.origin))
  );
}

async function files(holdings) {
  const ticked = new Set();
  let matching = [];
  // Bulk actions apply only to files that match the filters, and not to synced files, which are changed at their
  // source.
  const changeable = () => matching.filter(({ folder }) => !folder);
  const selection = () => changeable().filter(({ id }) => ticked.has(id));
  const all = h("input", {
    type: "checkbox",
    "aria-label": t("Select all that match"),
    onchange: () => tick(changeable(), all.checked),
  });
  const count = h("span.quiet");
  const bulk = (label, change) => h("button.button", { onclick: () => change().then(done) }, label);
  const actions = h(
    "div.buttons",
    bulk(t("Change groups"), () => changeGroups(selection(), holdings.groups)),
    bulk(t("Delete"), () => deleteDocuments(selection())),
  );
  const form = fileFilters(holdings, () => draw(listing.load));
  const listing = pagedList({
    fetch: pagesOf(() => matching),
    key: ({ id }) => id,
    row,
    nothing: () => empty("file", holdings.documents.length ? t("No file matches.") : t("No documents yet.")),
  });

  function row(document) {
    const { id, name, status, detail, folder } = document;
    const onchange = ({ target }) => tick([document], target.checked);
    const label = t("Select {name}", { name });
    return h(
      "div.record.document",
      h("input", {
        type: "checkbox",
        value: id,
        checked: ticked.has(id),
        disabled: !!folder,
        "aria-label": label,
        onchange,
      }),
      h(
        "div",
        h(
          "div.row-head",
          h("a.row-title", { href: path`#/document/${id}` }, name),
          status !== "indexed" && statusBadge(status),
          markBadges(document),
        ),
        documentFacts(document, holdings.collections.length > 1),
        h("p.detail", { lang: "en" }, detail),
      ),
    );
  }

  function tick(documents, on) {
    for (const { id } of documents) on ? ticked.add(id) : ticked.delete(id);
    for (const box of listing.element.querySelectorAll("input")) box.checked = ticked.has(box.value);
    const [some, of] = [selection().length, changeable().length];
    Object.assign(all, { checked: some > 0 && some === of, indeterminate: some > 0 && some < of, disabled: !of });
    count.textContent = some
      ? t("Selected: {count}", { count: number(some) })
      : t("Files: {count}", { count: number(matching.length) });
    actions.hidden = !some;
  }

  function done(changed) {
    if (!changed) return;
    tick(holdings.documents, false);
    all.focus();
    announce(t("Saved"));
  }

  async function draw(show) {
    const wanted = form.values();
    matching = holdings.documents.filter((document) => matches(document, wanted));
    matching.sort((a, b) => (URGENCY[b.status] ?? 0) - (URGENCY[a.status] ?? 0));
    await show();
    tick([]);
  }

  holdings.addEventListener("change", () => draw(listing.refresh));
  await draw(listing.load);
  return [form.element, h("div.bulk", all, count, actions), listing.element];
}
