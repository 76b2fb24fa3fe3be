// The chat page, with a conversation's turns and the box for the next question. The widget shows it too.

import { answerView } from "../chat/answer.js";
import { attachmentList, attachmentTray } from "../chat/attachments.js";
import { composer } from "../chat/composer.js";
import { Follower } from "../chat/follower.js";
import { handoverBar, handoverStep } from "../chat/handover.js";
import { keepAtEnd } from "../chat/scrolling.js";
import { api, path } from "../lib/api.js";
import { emit, every, h, on } from "../lib/dom.js";
import { languageOf, t } from "../lib/i18n.js";
import { announce, complain } from "../lib/notices.js";
import { randomId } from "../lib/session.js";

const PAGE = 30;
const MOST_STARTERS = 6;
const PATIENCE = 15;

/** Show the conversation `threadId`, or a new one. `onGone` is called if the conversation is deleted elsewhere. */
export default async function chatView({ me, team, signal, onGone = () => location.replace("#/") }, threadId) {
  const followers = new Map();
  const running = () => [...followers.values()].filter(({ run }) => run.status === "running");
  const turns = h("div.turns");
  const earlier = h(
    "button.button.earlier",
    { hidden: true, onclick: () => load().catch(complain) },
    t("Show earlier"),
  );
  const column = h("div.column", earlier, turns);
  const scroller = h("div.conversation", column);
  const heading = h("h1.unseen", t("Conversation"));
  let attempt = {};

  const tray = attachmentTray(team);
  const input = composer({
    storageKey: () => `deskhand.unsent.${me.id}.${threadId ?? ""}`,
    onStop: () => Promise.all(running().map((follower) => follower.cancel())),
    tray,
    async onAsk(question, attachments) {
      // A repeated question reuses its idempotency key, so if only the response was lost, no second run is started.
      const asked = JSON.stringify([question, attachments]);
      if (attempt.asked !== asked) attempt = { asked, key: randomId() };
      const options = { headers: { "Idempotency-Key": attempt.key }, patience: PATIENCE };
      const run = await api.post("runs", { question, attachments, thread_id: threadId }, options);
      attempt = {};
      started(run);
    },
  });
  const bar = team.handover && handoverBar({ threadId: () => threadId, onRun: started });

  function started(run) {
    if (!signal.aborted) {
      if (!threadId) history.replaceState(null, "", path`#/chat/${(threadId = run.thread_id)}`);
      column.querySelector(".welcome")?.replaceWith(heading);
      add(run, { isNews: true });
      toEnd();
      if (run.handover) input.focus();
    }
    emit("threads");
  }

  /** Insert a run's turn in order of time, since a staff reply may be fetched after a message that was sent later. */
  function add(run, { isNews = false } = {}) {
    if (followers.has(run.run_id)) return;
    const [element, at] = [turn(run), Date.parse(run.created_at)];
    element.dataset.at = at;
    turns.insertBefore(element, [...turns.children].find((other) => other.dataset.at > at) ?? null);
    if (!run.handover) return;
    const steps = [...followers.values()].map((follower) => follower.run).filter(({ handover }) => handover);
    bar?.show(steps.sort((a, b) => Date.parse(a.created_at) - Date.parse(b.created_at)).at(-1).handover);
    if (isNews && run.handover.kind !== "message") {
      announce(element.lastChild.innerText);
      emit("staff-spoke", { local: true });
    }
  }

  function turn(run) {
    const follower = new Follower(run, signal);
    const sync = () => input.setRunning(running().length > 0);
    followers.set(run.run_id, follower);
    follower.addEventListener("change", sync);
    sync();
    const chat = { ask: input.ask, askForPerson: bar?.askForPerson };
    return h(
      run.handover ? "article.turn.handed" : "article.turn",
      attachmentList(run),
      run.question && h("h2.question", { lang: languageOf(run.question) }, run.question),
      run.handover ? handoverStep(run) : answerView(follower, { isAsker: true, chat }),
    );
  }

  async function load() {
    const { runs } = await api.get(path`runs?thread_id=${threadId}&limit=${PAGE}&offset=${followers.size}`, { signal });
    earlier.hidden = runs.length < PAGE;
    for (const run of runs) add(run);
  }

  /** Fetch the latest runs, since the conversation may have been continued or deleted in another tab or device. */
  async function catchUp() {
    if (!threadId) return;
    const { runs } = await api.get(path`runs?thread_id=${threadId}&limit=${PAGE}`, { signal });
    if (!runs.length) return onGone();
    for (const run of runs.reverse()) {
      if (followers.has(run.run_id)) followers.get(run.run_id).rated(run.feedback);
      else add(run, { isNews: true });
    }
  }

  if (threadId) await load();
  if (threadId && !followers.size) throw new Error(t("There is no such conversation."));
  column.prepend(threadId ? heading : welcome(team, input.ask));
  on("threads", () => catchUp().catch(() => {}), signal);
  every(20, catchUp, signal);
  every(2, () => (bar?.isOpen() ? catchUp() : null), signal);
  addEventListener("dragover", (event) => event.dataTransfer.types.includes("Files") && event.preventDefault(), {
    signal,
  });
  addEventListener("drop", (event) => tray.take(event, event.dataTransfer), { signal });
  const toEnd = keepAtEnd(scroller, turns, signal);
  return {
    title: threadId ? t("Conversation") : t("New chat"),
    element: h("div.chat", scroller, bar?.element, input.element),
    focus: input.focus,
  };
}

function welcome({ specialists }, ask) {
  // Take each specialist's first example, then each one's second, so that the starters cover the whole team.
  const ranked = specialists.flatMap(({ examples }) => [...examples.entries()]).sort(([a], [b]) => a - b);
  const starters = [...new Set(ranked.map(([, text]) => text))].slice(0, MOST_STARTERS);
  const starter = (text) => h("li", h("button.starter", { lang: languageOf(text), onclick: () => ask(text) }, text));
  return h(
    "div.welcome",
    h("h1", t("What would you like to know?")),
    h("p", t("Each answer cites its sources, and says whether it passed the check.")),
    starters.length > 0 && h("ul.starters", { "aria-label": t("Example questions") }, starters.map(starter)),
  );
}
