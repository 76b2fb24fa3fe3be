// An answer's citations and list of sources, and the side panel that shows a source's evidence.

import { age } from "../lib/age.js";
import { path } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { download, picture } from "../lib/files.js";
import { languageOf, t } from "../lib/i18n.js";
import { icon } from "../lib/icons.js";
import { complain } from "../lib/notices.js";
import { openPanel } from "../lib/panel.js";
import { codeBlock, link, pressable } from "../lib/parts.js";
import { session } from "../lib/session.js";
import { tableButton } from "./downloads.js";
import { preview } from "./preview.js";
import { queryResult } from "./rows.js";

const TOOL = { sign: "tool", request: t("Arguments"), excerpt: t("Result") };
const asText = (excerpt, show) => h("p.plain-text", show(excerpt, 0));
const asCode = (excerpt, show) => codeBlock(show(excerpt, 0));
/**
 * How each kind of source is shown: its icon (`sign`), its `title`, the headings of its `request` and `excerpt`, the
 * `view` that renders the excerpt, and the text to show when the request is `hidden`.
 */
const KINDS = {
  document: { sign: "file", excerpt: t("Passage"), view: asText },
  web: { sign: "web", excerpt: t("Passage"), view: asText },
  sql: {
    sign: "table",
    title: t("Query result"),
    request: "SQL",
    excerpt: t("Rows"),
    view: queryResult,
    hidden: t("This team does not show its queries."),
  },
  table: { sign: "table", title: t("Table of documents"), excerpt: t("Rows"), view: queryResult },
  python: {
    sign: "code",
    title: t("Program output"),
    request: t("Code"),
    excerpt: t("Result"),
    hidden: t("This team does not show its code."),
  },
  workflow: { ...TOOL, view: asText },
};

const kindOf = (source) => KINDS[source.kind] ?? TOOL;
const titleOf = (source) => kindOf(source).title ?? (source.title.replaceAll(" > ", " › ") || source.location);
const placeOf = (source) =>
  !kindOf(source).title && source.title && source.location !== source.title && source.location;

export function citation(source) {
  return pressable(h("span.cite", source.id), `${t("Source {id}", source)}: ${titleOf(source)}`, () =>
    openSource(source),
  );
}

export function sourceList(sources) {
  const row = (source) =>
    h(
      "button.source",
      { onclick: () => openSource(source) },
      h("span.cite", source.id),
      h("span.source-title", titleOf(source)),
      placeOf(source) && h("span.source-place", placeOf(source).replace(`${source.title}, `, "")),
      source.superseded && h("span.source-place", t("Superseded")),
    );
  return (
    sources.length > 0 &&
    h(
      "ul.sources",
      { "aria-label": t("Sources") },
      sources.map((s) => h("li", row(s))),
    )
  );
}

/**
 * Show a source in the side panel. `place` is the `[start, end]` of a figure to highlight in the excerpt, and `remark`
 * is a note to show above the excerpt.
 */
export function openSource(source, place, remark) {
  const kind = kindOf(source);
  const { excerpt, request, location } = source;
  const document_id = !session.isVisitor && source.document_id; // A visitor may see the passage, but not its file.
  const shown = (kind.view ?? asCode)(excerpt, marking(excerpt, place));
  const page = link(source.url ?? location, icon("link"), t("Open the page"));
  page?.classList.add("button");
  const save = () => download(path`documents/${document_id}/file`).catch(complain);
  const asPicture = () => [
    h("h4.label", t("Picture")),
    remark && h("p.quiet", remark),
    document_id && picture(`.${source.picture}`, location),
  ];
  const asExcerpt = () => [
    document_id && !place && preview(source),
    h("h4.label", kind.excerpt),
    remark && h("p.quiet", remark),
    !excerpt && h("p.quiet", t("This team does not show its tools’ results.")),
    excerpt && h(`div.evidence.from-${source.kind}`, { lang: languageOf(excerpt) }, shown),
    document_id && place && preview(source),
  ];
  openPanel(t("Source {id}", source), [
    h("h3.evidence-title", { lang: languageOf(source.title) }, titleOf(source)),
    h("p.evidence-place", icon(kind.sign), h("span", location)),
    age(source) && h("p.quiet", age(source)),
    request && [h("h4.label", kind.request ?? TOOL.request), codeBlock(request)],
    !request && kind.hidden && [h("h4.label", kind.request), h("p.quiet", kind.hidden)],
    source.picture ? asPicture() : asExcerpt(),
    h(
      "div.buttons",
      page,
      source.table && tableButton(source),
      document_id && h("button.button", { onclick: save }, icon("download"), t("Download the file")),
    ),
  ]);
  shown.querySelector("mark.found")?.scrollIntoView({ block: "center" });
}

/** Return a function that renders the piece of the excerpt beginning at `start`, with `place` highlighted. */
function marking(excerpt, place = [0, 0]) {
  // `place` counts code points, so convert it to UTF-16 offsets.
  const [from, to] = place.map((count) => [...excerpt].slice(0, count).join("").length);
  return (text, start, tidy = String) => {
    const [first, last] = [from - start, to - start].map((at) => Math.max(0, at));
    const found = text.slice(first, last);
    return h("span", tidy(text.slice(0, first)), found && h("mark.found", tidy(found)), tidy(text.slice(last)));
  };
}
