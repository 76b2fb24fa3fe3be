// The staff's page for one handover: the whole conversation with its evidence, and the box for a reply.

import { attachmentList } from "../chat/attachments.js";
import { composer } from "../chat/composer.js";
import { handoverStep } from "../chat/handover.js";
import { result } from "../chat/result.js";
import { keepAtEnd } from "../chat/scrolling.js";
import { verdictBadge } from "../chat/verdict.js";
import { api, path } from "../lib/api.js";
import { emit, every, h, slot } from "../lib/dom.js";
import { languageOf, t } from "../lib/i18n.js";
import { announce, complain } from "../lib/notices.js";
import { facts } from "../lib/parts.js";
import { randomId } from "../lib/session.js";
import { askerOf, isMine, placeOf, standing } from "./handovers.js";

export default async function handoverView({ me, signal }, id) {
  const route = path`handovers/${id}`;
  const [heading, head, turns] = [h("h1", { tabindex: -1 }), h("div.buttons"), h("div.turns")];
  const scroller = h(
    "div.conversation",
    { tabindex: 0, role: "group", "aria-label": t("Conversation") },
    h("div.column", turns),
  );
  const drawHead = slot(head);
  const shown = new Map();
  let attempt = {};

  const input = composer({
    label: t("Write a reply"),
    storageKey: () => `deskhand.unsent.${me.id}.handover.${id}`,
    async onAsk(text) {
      if (attempt.text !== text) attempt = { text, key: randomId() };
      show(await api.post(`${route}/replies`, { text }, { headers: { "Idempotency-Key": attempt.key } }));
      attempt = {};
      toEnd();
    },
  });

  async function take() {
    await api.post(`${route}/take`);
    await refresh();
    emit("handovers");
    input.focus();
  }

  async function handBack() {
    await api.delete(route);
    emit("handovers");
    location.assign("#/handovers");
  }

  function show(handover) {
    const mine = isMine(handover, me);
    const button = (look, action, label) => h(`button.${look}`, { onclick: () => action().catch(complain) }, label);
    drawHead([handover.taken_by], () => [
      standing(handover, me),
      (mine || !handover.taken_by) && button("button", handBack, t("Hand back to the assistant")),
      !mine && button("button.primary", take, t("Take over")),
    ]);
    input.element.hidden = !mine;
    for (const run of handover.runs) place(run);
  }

  function place(run) {
    if (!shown.has(run.run_id)) {
      shown.set(run.run_id, slot(turns.appendChild(h(run.handover ? "article.turn.handed" : "article.turn"))));
      if (turns.isConnected && run.question) announce(run.question);
    }
    const content = () => [
      attachmentList(run),
      run.question && h("h2.question", { lang: languageOf(run.question) }, run.question),
      run.handover ? handoverStep(run, { forStaff: true }) : answer(run),
    ];
    shown.get(run.run_id)(run.status, content);
  }

  function answer(run) {
    const element = h(
      "div.answer",
      (run.verdict || run.status !== "completed") && h("div.answer-bar", verdictBadge(run)),
    );
    result(run).then((parts) => element.prepend(h("div", parts)));
    return element;
  }

  async function refresh() {
    try {
      show(await api.get(route, { signal }));
    } catch (error) {
      if (error.status !== 404) throw error;
      drawHead("over", () => h("p.quiet", { role: "status" }, t("The conversation is back with the assistant.")));
    }
  }

  const first = await api.get(route, { signal });
  heading.textContent = askerOf(first);
  show(first);
  every(2, refresh, signal);
  every(20, () => api.put("handovers/presence"), signal);
  const toEnd = keepAtEnd(scroller, turns, signal);
  const top = h("header.handover-head", h("div", heading, facts(placeOf(first))), head);
  return { title: askerOf(first), element: h("div.chat", top, scroller, input.element), focus: () => heading.focus() };
}
