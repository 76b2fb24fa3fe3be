// The team's side of one turn in a conversation: a draft while the run is working, then the answer with its verdict.

import { fill, h, slot } from "../lib/dom.js";
import { list, seconds } from "../lib/format.js";
import { t } from "../lib/i18n.js";
import { icon, iconButton } from "../lib/icons.js";
import { announce, complain } from "../lib/notices.js";
import { openPanel } from "../lib/panel.js";
import { session } from "../lib/session.js";
import { cardList } from "./approval.js";
import { exportControls } from "./downloads.js";
import { draftView } from "./draft.js";
import { feedbackControls } from "./feedback.js";
import { planView } from "./plan.js";
import { decisions, result } from "./result.js";
import { spansOf } from "./spans.js";
import { timeline } from "./timeline.js";
import { plainName } from "./tool-names.js";
import { verdictBadge } from "./verdict.js";

/**
 * Return an element that shows the follower's run, and redraws as it changes. `chat` is `{ask, askForPerson}`, and is
 * given only in the asker's own conversation. Without it, there are no buttons to rate, cancel or ask again.
 */
export function answerView(follower, { isAsker, chat }) {
  const cards = cardList({ isAsker: () => isAsker, onDecided: () => follower.nudge() });
  const [body, footer, draft, plan] = [h("div.answer-body"), h("div"), draftView(), planView()];
  const element = h("div.answer", { tabindex: -1 }, plan.element, body, cards.element, footer);
  const [drawBody, drawFooter] = [slot(body), slot(footer)];
  let ended;

  async function draw() {
    const { run, withdrawn } = follower;
    const content = follower.unfinished ? null : await (ended ??= result(run));
    if (cards.element.contains(document.activeElement) && run.status !== "waiting")
      element.focus({ preventScroll: true });
    plan.show(follower);
    if (run.status === "waiting") cards.show(run.approvals);
    else cards.clear();
    if (run.status === "running") {
      const doing = activity(follower);
      const notice = () => h("p.withdrawn", icon("alert"), t("A draft did not pass the check, and was withdrawn."));
      drawBody([run.status, withdrawn], () => [withdrawn && notice(), draft.element]);
      draft.show(follower.draft);
      drawFooter(doing, () => h("div.answer-bar", h("span.activity", h("span.pulse"), doing), chat && how(follower)));
      if (follower.quiet || follower.offline) announce(doing);
    } else {
      drawBody(run.status, () => content ?? decisions(run));
      drawFooter([run.status, follower.ratings], () => toolbar(follower, chat));
      if (element.dataset.status && element.dataset.status !== run.status) announce(spoken(run, body));
    }
    element.dataset.status = run.status;
  }

  let frame;
  follower.addEventListener("change", () => {
    // Draw at most once a frame, since tokens arrive faster than that, and replayed events arrive all at once.
    cancelAnimationFrame(frame);
    if (follower.run.status === "running") frame = requestAnimationFrame(draw);
    else draw();
  });
  draw();
  return element;
}

function activity({ steps, draft, quiet, offline }) {
  if (offline) return t("The connection is lost. Reconnecting…");
  const open = spansOf(steps).filter(({ end }) => end === undefined);
  const calls = open.flatMap((span) => [span, ...span.calls]).filter(({ tool, end }) => tool && end === undefined);
  const tools = calls.map((call) => (plainName(call) ? t("“{name}”", { name: plainName(call) }) : call.tool));
  if (quiet && tools.length) return t("Still waiting for {tools}…", { tools: list(new Set(tools)) });
  if (quiet) return t("Still waiting for the language model, which is slow or busy…");
  const agents = [...new Set(open.map(({ agent }) => agent).filter((agent) => agent !== "supervisor"))];
  if (agents.includes("validator")) return t("Checking against the evidence…");
  if (draft) return t("Writing…");
  return agents.length ? t("Asking {agents}…", { agents: list(agents) }) : t("Thinking…");
}

/** Return what a screen reader says when the run's status changes: the verdict, and the answer without citations. */
function spoken(run, body) {
  const said = body.querySelector(".final, .problem")?.cloneNode(true);
  for (const citation of said?.querySelectorAll(".cite") ?? []) citation.remove();
  return `${verdictBadge(run).textContent}. ${said?.textContent ?? ""}`;
}

function toolbar(follower, chat) {
  const { run } = follower;
  const answered = run.status === "completed" && run.cause !== "model_silent";
  const feedback = answered && chat && feedbackControls(run);
  const exports = answered && exportControls(run);
  const button = (label, onclick) => h("button.text-button", { onclick }, label);
  const tools = [
    answered && copyButton(run),
    exports?.button,
    feedback?.buttons,
    chat && run.status === "waiting" && button(t("Cancel the request"), () => follower.cancel().catch(complain)),
    chat && !follower.unfinished && (run.cause || !answered) && button(t("Ask again"), () => chat.ask(run.question)),
    chat && how(follower),
  ];
  const offer = run.offers_handover && chat?.askForPerson;
  return [
    h("div.answer-bar", verdictBadge(run), h("div.tools", tools)),
    exports?.formats,
    feedback?.remark,
    offer && h("button.button.offer", { onclick: offer }, icon("person"), t("Ask a person instead")),
  ];
}

/** Return the button that opens the run's timeline, or null in the widget. */
function how(follower) {
  if (session.isVisitor) return null;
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

/** Copy text to the clipboard, even over plain HTTP, as on many intranets, where `navigator.clipboard` is missing. */
async function copy(text) {
  if (navigator.clipboard) return navigator.clipboard.writeText(text);
  const supply = (event) => {
    event.preventDefault();
    event.clipboardData.setData("text/plain", text);
  };
  document.addEventListener("copy", supply, { once: true });
  document.execCommand("copy");
}
