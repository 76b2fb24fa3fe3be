// What a run shows of long work while it goes on: the parts of its plan, and how many documents have been read.

import { h, slot } from "../lib/dom.js";
import { number } from "../lib/format.js";
import { languageOf, t } from "../lib/i18n.js";
import { icon } from "../lib/icons.js";
import { spansOf } from "./spans.js";

const STATES = {
  working: ["clock", t("In progress")],
  done: ["checked", t("Done")],
  failed: ["alert", t("Failed")],
};

/** Return the `element`, and `show(follower)`, which brings it up to date. It is empty once the run has ended. */
export function planView() {
  const [checklist, bars] = [h("div"), h("div")];
  const [drawChecklist, drawBars] = [slot(checklist), slot(bars)];

  function show({ steps, progress, unfinished }) {
    const spans = unfinished ? spansOf(steps) : [];
    const parts = spans.filter(({ title }) => title).map((span) => [span.title, stateOf(span)]);
    const reading = spans.flatMap(({ calls }) => calls).filter(({ id, end }) => end === undefined && progress[id]);
    const counts = reading.map(({ id }) => progress[id]);
    drawChecklist(parts, () => parts.length > 0 && h("ol", { "aria-label": t("Plan") }, parts.map(part)));
    drawBars(counts, () => counts.map(bar));
    element.hidden = parts.length + counts.length === 0;
  }

  const element = h("div.plan", { hidden: true }, checklist, bars);
  return { element, show };
}

const stateOf = ({ end, failed }) => (failed ? "failed" : end === undefined ? "working" : "done");

function part([title, state]) {
  const [sign, label] = STATES[state];
  const mark = h("span", { role: "img", "aria-label": label, title: label }, icon(sign));
  return h("li", { "data-state": state }, mark, h("span", { lang: languageOf(title) }, title));
}

function bar([done, total]) {
  const count = t("{done} of {total} documents", { done: number(done), total: number(total) });
  return h("label", count, h("progress", { value: done, max: total }));
}
