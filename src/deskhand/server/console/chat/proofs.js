// Makes each figure in an answer a button that opens its proof: the place in its source, or the calculation behind it.

import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { openPanel } from "../lib/panel.js";
import { pressable } from "../lib/parts.js";
import { citation, openSource } from "./sources.js";

/** Return the `spans` and `onSpan` options with which `markdown` turns the run's figures into those buttons. */
export function proofSpans({ proofs }, sources) {
  function onSpan(element, at) {
    const proof = proofs[at];
    element.classList.add("proof", proof.kind);
    pressable(element, `${proof.figure}: ${summary(proof)}`, () => open(proof, sources));
  }
  return { spans: proofs.map(({ start, figure }) => [start, start + [...figure].length]), onSpan };
}

function summary({ kind, source }) {
  if (kind === "computed") return t("Computed from other figures");
  if (kind === "given") return t("From the question or the query, not from a source");
  if (kind === "judged") return t("Not confirmed by code, and left to the validator");
  if (kind === "seen") return t("Read off a picture, and confirmed by the validator, which saw it too");
  return source
    ? t("Found in source {id}", { id: source })
    : t("Found in the team’s instructions or an earlier answer");
}

function open(proof, sources) {
  const source = sources.get(proof.source);
  if (source && proof.kind === "found") {
    const unsure = source.excerpt && !proof.place && t("Code found this figure here, but could not tell which place is meant.");
    return openSource(source, proof.place ?? undefined, unsure);
  }
  if (source && proof.kind === "seen") return openSource(source, undefined, `${proof.figure}: ${summary(proof)}`);
  openPanel(proof.figure, [
    h("p", summary(proof), source && [" ", citation(source)]),
    proof.sum && h("p.sum", `${proof.sum} → ${proof.figure}`),
  ]);
}
