// A run's side of the conversation: a draft while it is written, then the answer with its verdict.

import { fill, h, slot } from "../lib/dom.js";
import { picture } from "../lib/files.js";
import { list, seconds } from "../lib/format.js";
import { languageOf, t } from "../lib/i18n.js";
import { icon, iconButton } from "../lib/icons.js";
import { markdown } from "../lib/markdown.js";
import { announce, complain } from "../lib/notices.js";
import { openPanel } from "../lib/panel.js";
import { approvalCard, argumentList, ending, syncCards } from "./approval.js";
import { feedbackControls } from "./feedback.js";
import { markDoubts } from "./marks.js";
import { withProofs } from "./proofs.js";
import { citation, sourceList } from "./sources.js";
import { spansOf } from "./spans.js";
import { timeline } from "./timeline.js";
import { verdictBadge } from "./verdict.js";

/** `chat` is given in the asker's own conversation. Without it the answer is only being looked at. */
export function answerView(follower, { isAsker, chat }) {
  const [body, cards, footer] = [h("div"), h("div.cards"), h("div")];
  const element = h("div.answer", { tabindex: -1 }, body, cards, footer);
  const [drawBody, drawFooter] = [slot(body), slot(footer)];
  const onDecided = () => {
    element.focus({ preventScroll: true });
    follower.nudge();
  };

  function draw() {
    const { run, draft, withdrawn, offline } = follower;
    if (run.status !== element.dataset.status && element.dataset.status && run.status !== "running") {
      announce(`${verdictBadge(run).textContent}. ${markdown(run.detail ?? run.answer, () => "").textContent}`);
    }
    element.dataset.status = run.status;
    syncCards(cards, run.status === "waiting" ? run.approvals : [], (a) => approvalCard(a, { isAsker, onDecided }));
    if (run.status === "running") {
      const doing = offline ? t("The connection is lost. Reconnecting…") : activity(follower);
      drawBody([draft, withdrawn], () => drafting(draft, withdrawn));
      drawFooter(doing, () => h("div.answer-bar", h("span.activity", h("span.pulse"), doing), chat && how(follower)));
    } else {
      drawBody(run.status, () => run.status !== "waiting" && result(run));
      drawFooter(run.status, () => toolbar(follower, chat));
    }
  }

  let frame;
  follower.addEventListener("change", () => {
    cancelAnimationFrame(frame); // Tokens come faster than frames, and a replay comes all at once.
    if (follower.run.status === "running") frame = requestAnimationFrame(draw);
    else draw();
  });
  draw();
  return element;
}

function activity({ steps, draft }) {
  const agents = [...new Set(spansOf(steps).flatMap(({ agent, end }) => (end === undefined ? [agent] : [])))];
  if (agents.includes("validator")) return t("Checking against the evidence…");
  if (draft) return t("Writing…");
  return steps.length && agents.length ? t("Asking {agents}…", { agents: list(agents) }) : t("Thinking…");
}

function drafting(draft, withdrawn) {
  const text = markdown(draft, (id) => h("span.cite", id));
  return [
    withdrawn && h("p.withdrawn", icon("alert"), t("A draft did not pass the check, and was withdrawn.")),
    draft && h("div.draft", h("p.label", t("Draft, not yet checked")), h("div", { lang: languageOf(draft) }, text)),
  ];
}

function result(run) {
  const { answer, detail, sources, charts, actions, unverified, unsupported } = run;
  const cited = new Map(sources.map((source) => [source.id, source]));
  const cite = (id) => (cited.has(id) ? citation(cited.get(id)) : null);
  const prose = withProofs(run, cited, (text) => markdown(text, cite));
  markDoubts(prose, run);
  const action = (each) =>
    h("details.action", h("summary", h("code", each.tool), ending(each.outcome)), argumentList(each.arguments));
  const figures = unverified.map((figure) => [" ", h("mark.unverified", figure)]);
  const sentences = unsupported.map((sentence) => [" ", h("q", markdown(sentence, () => "").textContent)]);
  return [
    actions.map(action),
    run.status === "failed" ? h("p.problem", detail) : h("div.final", { lang: languageOf(answer) }, prose),
    charts.map((chart) => picture(`.${chart.url}`, chart.title || t("Chart"))),
    figures.length + sentences.length > 0 &&
      h(
        "div.doubts",
        figures.length > 0 && h("p", t("Not found in the evidence:"), figures),
        sentences.length > 0 && h("p", t("The check doubts:"), sentences),
      ),
    sourceList(sources),
  ];
}

function toolbar(follower, chat) {
  const { run } = follower;
  const answered = run.status === "completed";
  const feedback = answered && chat && feedbackControls(run);
  const button = (label, onclick) => h("button.text-button", { onclick }, label);
  const tools = [
    answered && copyButton(run),
    feedback?.buttons,
    chat && run.status === "waiting" && button(t("Cancel the request"), () => follower.cancel().catch(complain)),
    chat && !answered && !follower.unfinished && button(t("Ask again"), () => chat.suggest(run.question)),
    chat && how(follower),
  ];
  return [h("div.answer-bar", verdictBadge(run), h("div.tools", tools)), feedback?.remark];
}

function how(follower) {
  const title = t("How it was made");
  const onclick = () => follower.loadSteps().then(() => openPanel(title, timeline(follower)), complain);
  const time = !follower.unfinished && h("span.took", seconds(follower.run.time_response));
  return h("button.text-button.how", { onclick }, icon("steps"), h("span", title), time);
}

function copyButton({ answer, sources }) {
  const notes = sources.map(({ id, title, location }) => `[${id}] ${[...new Set([title, location])].join(", ")}`);
  const button = iconButton("copy", t("Copy"), () =>
    copy([answer, notes.join("\n")].join("\n\n").trim()).then(done, complain),
  );
  function done() {
    announce(t("Copied"));
    fill(button, icon("check"));
    setTimeout(() => fill(button, icon("copy")), 1500);
  }
  return button;
}

/** Over plain HTTP, as on many an intranet, there is no `navigator.clipboard`. */
async function copy(text) {
  if (navigator.clipboard) return navigator.clipboard.writeText(text);
  const supply = (event) => {
    event.preventDefault();
    event.clipboardData.setData("text/plain", text);
  };
  document.addEventListener("copy", supply, { once: true });
  document.execCommand("copy");
}
