// Citations, and the evidence that each one opens.

import { h } from "../lib/dom.js";
import { fenced, wrapFenced } from "../lib/fences.js";
import { download } from "../lib/files.js";
import { languageOf, t } from "../lib/i18n.js";
import { icon } from "../lib/icons.js";
import { link } from "../lib/inline.js";
import { codeBlock, markdown } from "../lib/markdown.js";
import { complain } from "../lib/notices.js";
import { openPanel } from "../lib/panel.js";

const TOOL = { sign: "tool", request: t("Arguments"), excerpt: t("Result") };
const KINDS = {
  document: { sign: "file", excerpt: t("Passage"), prose: true },
  web: { sign: "web", excerpt: t("Passage"), prose: true },
  sql: { sign: "table", title: t("Query result"), request: "SQL", excerpt: t("Rows"), prose: true },
  python: { sign: "code", title: t("Program output"), request: t("Code"), excerpt: t("Result") },
  workflow: { ...TOOL, prose: true },
};

const kindOf = (source) => KINDS[source.kind] ?? TOOL;
const titleOf = (source) => kindOf(source).title ?? (source.title.replaceAll(" > ", " › ") || source.location);
const placeOf = (source) =>
  !kindOf(source).title && source.title && source.location !== source.title && source.location;

/** Not a `button`: a line may break on either side of one, and strand the full stop that follows. */
export function pressable(tag, label, press, ...content) {
  const onclick = (event) => {
    event.preventDefault();
    press();
  };
  const onkeydown = (event) => (event.key === "Enter" || event.key === " ") && onclick(event);
  return h(tag, { role: "button", tabindex: 0, "aria-label": label, title: label, onclick, onkeydown }, ...content);
}

export function citation(source) {
  return pressable("span.cite", `${t("Source {id}", source)}: ${titleOf(source)}`, () => openSource(source), source.id);
}

export function sourceList(sources) {
  const row = (source) =>
    h(
      "button.source",
      { onclick: () => openSource(source) },
      h("span.cite", source.id),
      h("span.source-title", titleOf(source)),
      placeOf(source) && h("span.source-place", placeOf(source)),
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

/** `place` is the start and end of a figure in the excerpt, to mark it. */
export function openSource(source, place) {
  const kind = kindOf(source);
  const { excerpt, request, location, document_id } = source;
  const shown = (kind.prose ? markdown : codeBlock)(fenced(excerpt, place ? [place] : []));
  wrapFenced(shown, () => h("mark.found"));
  const page = link(source.url ?? location, icon("link"), t("Open the page"));
  page?.classList.add("button");
  const save = () => download(document_id).catch(complain);
  openPanel(t("Source {id}", source), [
    h("h3.evidence-title", { lang: languageOf(source.title) }, titleOf(source)),
    h("p.evidence-place", icon(kind.sign), h("span", location)),
    request && [h("h4.label", kind.request ?? TOOL.request), codeBlock(request)],
    h("h4.label", kind.excerpt),
    !excerpt && h("p.quiet", t("This team does not show its tools’ results.")),
    excerpt && h(`div.evidence.from-${source.kind}`, { lang: languageOf(excerpt) }, shown),
    h(
      "div.buttons",
      page,
      document_id && h("button.button", { onclick: save }, icon("download"), t("Download the file")),
    ),
  ]);
  shown.querySelector("mark.found")?.scrollIntoView({ block: "center" });
}
