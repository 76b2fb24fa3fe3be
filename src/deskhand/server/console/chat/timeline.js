// The timeline of a run, which shows which agent and tool worked when, and the run's total time, tokens and cost.

import { parse } from "../lib/api.js";
import { h, slot } from "../lib/dom.js";
import { dollars, number, seconds } from "../lib/format.js";
import { t } from "../lib/i18n.js";
import { badge, codeBlock } from "../lib/parts.js";
import { argumentList } from "./approval.js";
import { spansOf } from "./spans.js";
import { toolName } from "./tool-names.js";

const NAMES = { supervisor: t("Supervisor"), validator: t("Validator") };
const GRADES = {
  PASS: ["good", "check", t("Passed")],
  FAIL: ["bad", "close", t("Did not pass")],
  AMBIGUOUS: ["warn", "alert", t("Unsure")],
};

export function timeline(follower) {
  const element = h("div.timeline");
  const draw = slot(element);
  const unfolded = new Set();
  const update = () => draw([follower.steps.length, follower.run.status], () => build(follower, unfolded));
  follower.addEventListener("change", update);
  update();
  return element;
}

function build({ run, steps, unfinished }, unfolded) {
  const total = Math.max(run.time_response, ...steps.map((step) => step.at), 0.001);
  const axis = { total: unfinished ? total * 1.15 : total, live: run.status === "running", unfolded };
  const spans = spansOf(steps, unfinished ? undefined : total);
  if (run.status === "failed")
    for (const span of spans) span.failed ||= span.end === undefined || span === spans.at(-1);
  const item = (span, place) =>
    h(
      "li",
      row(span, `${place}`, axis),
      span.agent === "validator" && span.output && h("p.reason", span.output),
      span.calls.length > 0 &&
        h(
          "ol",
          span.calls.map((call, n) => h("li", row(call, `${place}.${n}`, axis))),
        ),
    );
  return [run.status !== "running" && totals(run), h("ol.spans", spans.map(item))];
}

function totals({ usage, time_response }) {
  const figure = (label, value) => h("div", h("dt", label), h("dd", value));
  const split = { read: number(usage.input_tokens), written: number(usage.output_tokens) };
  const priced = usage.cost !== null;
  return h(
    "div.totals",
    h(
      "dl",
      figure(t("Time"), seconds(time_response)),
      figure(t("Model calls"), number(usage.model_calls)),
      figure(t("Tokens"), number(usage.input_tokens + usage.output_tokens)),
      figure(t("Cost"), priced ? dollars(usage.cost) : "–"),
    ),
    h("p.facts", h("span", t("{read} tokens in, {written} out", split)), !priced && h("span", t("No price is known"))),
  );
}

function row(span, key, { total, live, unfolded }) {
  const { agent, tool, title, start, end, input, output, failed, grade, retry, parallel } = span;
  const tone = failed ? "bad" : grade ? GRADES[grade][0] : tool ? "call" : agent === "supervisor" ? "plain" : "agent";
  const bar = h(`span.bar.${tone}`);
  bar.classList.toggle("open", live && end === undefined);
  bar.style.setProperty("--from", start / total);
  bar.style.setProperty("--to", (end ?? total) / total);
  const head = [
    h(
      "span.span-name",
      tool ? toolName(span) : h("b", Object.hasOwn(NAMES, agent) ? NAMES[agent] : agent),
      title && h("span", title),
      retry && h("span.tag", t("retry")),
      parallel && h("span.tag", t("in parallel")),
      grade && badge(...GRADES[grade]),
      failed && badge("bad", "alert", t("Failed")),
    ),
    h("span.span-time", end !== undefined && seconds(Math.max(0, end - start))),
    h("span.track", bar),
  ];
  if (agent === "validator" || !(input || output)) return h("div.span", head);
  const part = (label, text, render) => text && [h("p.label", label), render(text)];
  const ontoggle = ({ target }) => (target.open ? unfolded.add(key) : unfolded.delete(key));
  return h(
    "details",
    { open: unfolded.has(key), ontoggle },
    h("summary.span", head),
    tool ? part(t("Arguments"), input, callArguments) : part(t("Task"), input, codeBlock),
    part(t("Result"), output, codeBlock),
  );
}

/** Render a tool call's arguments as a list. If their JSON was truncated and cannot be parsed, show it as text. */
function callArguments(text) {
  try {
    return argumentList(parse(text)) || codeBlock(text);
  } catch {
    return codeBlock(text);
  }
}
