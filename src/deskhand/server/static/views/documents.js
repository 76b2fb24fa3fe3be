// For admins: upload, list, search and delete documents.

import { api, path } from "../lib/api.js";
import { every, fill, h, slot, submitting } from "../lib/dom.js";
import { download } from "../lib/files.js";
import { bytes, number } from "../lib/format.js";
import { languageOf, t } from "../lib/i18n.js";
import { iconButton } from "../lib/icons.js";
import { markdown } from "../lib/markdown.js";
import { announce, complain, confirmDeletion } from "../lib/notices.js";
import { empty, page } from "./page.js";
import { statusBadge, uploader } from "./uploader.js";

const PAGE = 100;
const URGENCY = { failed: 2, indexing: 1 };

const folded = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase().replaceAll("đ", "d");

export default async function documentsView({ team, signal }) {
  const title = t("Documents");
  const lead = t("What the team answers from. A file of the same name replaces the old one.");
  const collections = team.specialists.filter(({ kinds }) => kinds.includes("documents")).map(({ name }) => name);
  if (!collections.length) {
    return page(
      title,
      lead,
      empty("file", t("No specialist has documents. Give one “documents: true” in the team file.")),
    );
  }
  let documents = [];
  let shown = PAGE;
  const label = t("File name, or words inside");
  const query = h("input.field", { type: "search", placeholder: label, "aria-label": label, oninput: filter });
  const [passages, listing] = [h("div"), h("div")];
  const drawList = slot(listing);
  const uploads = uploader({ team, collections, signal, onUploaded: () => refresh().catch(complain) });

  async function refresh() {
    ({ documents } = await api.get("documents", { signal }));
    documents.sort((a, b) => (URGENCY[b.status] ?? 0) - (URGENCY[a.status] ?? 0));
    uploads.settle(documents);
    draw();
  }

  function filter() {
    fill(passages);
    draw();
  }

  function draw() {
    const wanted = folded(query.value.trim());
    const matching = documents.filter(({ name }) => folded(name).includes(wanted));
    const visible = matching.slice(0, shown);
    const more = () => draw((shown += PAGE));
    drawList([visible, matching.length, !wanted], () => [
      h("h2.section", t("Files"), " ", h("span.quiet", number(matching.length))),
      visible.length
        ? h("ul.rows", visible.map(row))
        : empty("file", wanted ? t("No file has that name.") : t("No documents yet.")),
      matching.length > shown && h("button.button.more", { onclick: more }, t("Show more")),
    ]);
  }

  function row(document) {
    const { id, name, status, detail, collection, folder, groups, size } = document;
    const facts = [
      collections.length > 1 && collection,
      document.passages > 0 && t("Passages: {count}", { count: number(document.passages) }),
      size > 0 && bytes(size),
      groups.length > 0 && t("Only for {groups}", { groups: groups.join(", ") }),
    ];
    const synced = folder && h("span", { title: folder }, t("Synced from a folder"));
    const about = [
      h("div.row-head", h("span.row-title", name), status !== "indexed" && statusBadge(status)),
      h(
        "p.facts",
        facts.map((fact) => fact && h("span", fact)),
        synced,
      ),
      h("p.detail", detail),
    ];
    return h(
      "li",
      h(
        "div.record.document",
        h("div", about),
        !folder && iconButton("trash", t("Delete {name}", { name }), () => remove(document).catch(complain)),
        size > 0 && iconButton("download", t("Download {name}", { name }), () => download(id).catch(complain)),
      ),
    );
  }

  async function remove({ id, name }) {
    if (!(await confirmDeletion(t("Delete {name}?", { name }), t("The team will no longer answer from it.")))) return;
    uploads.settle([await api.delete(path`documents/${id}`)]);
    fill(passages);
    await refresh();
    query.focus();
    announce(t("Deleted"));
  }

  async function search() {
    const asked = query.value;
    if (!asked.trim()) return;
    const found = await api.post("search/vector", { query: asked, n_results: 8 });
    if (asked !== query.value) return;
    const rows = found.documents[0].map((text, place) => passage(text, found.metadatas[0][place]));
    const results = rows.length ? h("ul.rows", rows) : empty("search", t("No passage matches."));
    fill(passages, h("h2.section", t("Passages that the team would find")), results);
    announce(t("Passages: {count}", { count: rows.length }));
  }

  await refresh();
  every(2, () => (documents.some(({ status }) => status === "indexing") ? refresh() : null), signal);
  const onsubmit = submitting(() => search().catch(complain));
  const form = h("form.search", { role: "search", onsubmit }, query, h("button.button", t("Search")));
  return page(title, lead, uploads.element, form, passages, listing);
}

function passage(text, { source, heading, place }) {
  const facts = h("p.facts", h("span", source), place && h("span", place));
  return h(
    "li",
    h(
      "div.record",
      { lang: languageOf(text) },
      h("span.row-title", heading.replaceAll(" > ", " › ") || source),
      markdown(text),
      facts,
    ),
  );
}
