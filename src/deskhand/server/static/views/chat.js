// A conversation: its turns, and the box for the next question.

import { answerView } from "../chat/answer.js";
import { attachmentList, attachmentTray } from "../chat/attachments.js";
import { composer } from "../chat/composer.js";
import { Follower } from "../chat/follower.js";
import { api, path } from "../lib/api.js";
import { emit, every, h, on } from "../lib/dom.js";
import { languageOf, t } from "../lib/i18n.js";
import { complain } from "../lib/notices.js";
import { randomId } from "../lib/session.js";

const PAGE = 30;
const MOST_STARTERS = 6;
const PATIENCE = 15;

export default async function chatView({ me, team, signal }, threadId) {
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
      // If only the reply was lost, sending the question again finds the run that it started.
      const asked = JSON.stringify([question, attachments]);
      if (attempt.asked !== asked) attempt = { asked, key: randomId() };
      const options = { headers: { "Idempotency-Key": attempt.key }, patience: PATIENCE };
      const run = await api.post("runs", { question, attachments, thread_id: threadId }, options);
      attempt = {};
      if (!signal.aborted) {
        if (!threadId) history.replaceState(null, "", path`#/chat/${(threadId = run.thread_id)}`);
        column.querySelector(".welcome")?.replaceWith(heading);
        if (!followers.has(run.run_id)) turns.append(turn(run));
        toEnd();
      }
      emit("threads");
    },
  });

  function turn(run) {
    const follower = new Follower(run, signal);
    const sync = () => input.setRunning(running().length > 0);
    followers.set(run.run_id, follower);
    follower.addEventListener("change", sync);
    sync();
    const question = h("h2.question", { lang: languageOf(run.question) }, run.question);
    return h(
      "article.turn",
      attachmentList(run),
      question,
      answerView(follower, { isAsker: true, chat: { ask: input.ask } }),
    );
  }

  async function load() {
    const { runs } = await api.get(path`runs?thread_id=${threadId}&limit=${PAGE}&offset=${followers.size}`, { signal });
    earlier.hidden = runs.length < PAGE;
    turns.prepend(
      ...runs
        .filter((run) => !followers.has(run.run_id))
        .reverse()
        .map(turn),
    );
  }

  /** The conversation may have gone on, or been deleted, in another tab or on another device. */
  async function catchUp() {
    if (!threadId) return;
    const { runs } = await api.get(path`runs?thread_id=${threadId}&limit=${PAGE}`, { signal });
    if (!runs.length) return location.replace("#/");
    for (const run of runs.reverse()) {
      if (followers.has(run.run_id)) followers.get(run.run_id).rated(run.feedback);
      else turns.append(turn(run));
    }
  }

  if (threadId) await load();
  if (threadId && !followers.size) throw new Error(t("There is no such conversation."));
  column.prepend(threadId ? heading : welcome(team, input.ask));
  on("threads", () => catchUp().catch(() => {}), signal);
  every(20, catchUp, signal);
  addEventListener("dragover", (event) => event.dataTransfer.types.includes("Files") && event.preventDefault(), {
    signal,
  });
  addEventListener("drop", (event) => tray.take(event, event.dataTransfer), { signal });
  const toEnd = keepAtEnd(scroller, turns, signal);
  return {
    title: threadId ? t("Conversation") : t("New chat"),
    element: h("div.chat", scroller, input.element),
    focus: input.focus,
  };
}

function welcome({ specialists }, ask) {
  // Each specialist's first example, then each one's second, so that the starters show the whole team.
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

/** Follow growing content until the reader scrolls up. Returns a function that goes back to following. */
function keepAtEnd(scroller, content, signal) {
  let following = true;
  let top = 0;
  const follow = () => following && content.firstChild && scroller.scrollTo(0, scroller.scrollHeight);
  scroller.addEventListener("scroll", () => {
    const atEnd = scroller.scrollHeight - scroller.scrollTop - scroller.clientHeight < 24;
    following = atEnd || (following && scroller.scrollTop >= top);
    top = scroller.scrollTop;
  });
  const observer = new ResizeObserver(follow);
  observer.observe(content);
  signal.addEventListener("abort", () => observer.disconnect());
  return () => {
    following = true;
    follow();
  };
}
