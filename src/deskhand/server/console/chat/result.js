// The result of a finished run: its decisions, its answer with citations and proofs, and what the check doubts.

import { h } from "../lib/dom.js";
import { picture } from "../lib/files.js";
import { when } from "../lib/format.js";
import { languageOf, t } from "../lib/i18n.js";
import { markdown, plainText } from "../lib/markdown.js";
import { facts } from "../lib/parts.js";
import { causeOf } from "../lib/problems.js";
import { decidedBy, ending, request, subject } from "./approval.js";
import { fileList } from "./downloads.js";
import { markDoubts } from "./marks.js";
import { proofSpans } from "./proofs.js";
import { valuesIn } from "./rows.js";
import { citation, sourceList } from "./sources.js";

/** Return whether the run has no answer to show, because it failed or because the model did not respond. */
const hasNoAnswer = ({ status, cause, outcome, sources }) =>
  status === "failed" || (cause === "model_silent" && outcome === "not_found" && !sources.length);

export async function result(run) {
  const { run_id, answer, charts, unverified } = run;
  const sources = run.sources.map((source) => ({ ...source, run_id }));
  const cited = new Map(sources.map((source) => [source.id, source]));
  const cite = (id) => (cited.has(id) ? citation(cited.get(id)) : null);
  const [prose, ...doubted] = await Promise.all([
    markdown(answer, { cite, literals: valuesIn(sources, answer), ...proofSpans(run, cited) }),
    ...run.unsupported.map(plainText),
  ]);
  markDoubts(prose, unverified, doubted);
  const figures = unverified.map((figure) => [" ", h("mark.unverified", figure)]);
  const sentences = doubted.map((sentence) => [" ", h("q", sentence)]);
  return [
    decisions(run),
    answer && !hasNoAnswer(run) && h("div.final", { lang: languageOf(answer) }, prose),
    (run.cause || hasNoAnswer(run)) && problem(run),
    charts.map((chart) => picture(`.${chart.url}`, chart.title || t("Chart"))),
    figures.length + sentences.length > 0 &&
      h(
        "div.doubts",
        figures.length > 0 && h("p", t("Not found in the evidence:"), figures),
        sentences.length > 0 && h("p", t("The check doubts:"), sentences),
      ),
    fileList(run),
    sourceList(sources),
    run.restricted && run.verdict && h("p.quiet", t("Some of this answer’s sources are no longer open to you.")),
  ];
}

/** Return an element for each of the run's actions that no decision covers, and then one for each decision. */
export function decisions(run) {
  const isDecided = ({ tool, outcome }) =>
    run.decisions.some((decision) => decision.tool === tool && (outcome !== "unknown" || decision.outcome === outcome));
  return [...run.actions.filter((action) => !isDecided(action)), ...run.decisions].map((each) =>
    h(
      "div.action",
      h("details", h("summary", subject(each), ending(each)), request(each)),
      each.decided_at && facts(decidedBy(each), when(each.decided_at)),
      each.note && h("p.comment", each.note),
    ),
  );
}

function problem(run) {
  const { message, detail } = causeOf(run);
  return h("p.problem", message, detail && h("small", { lang: "en" }, detail));
}
