// The card on which a person decides a tool call, or answers a workflow's question, and the record of a decision.

import { api, path } from "../lib/api.js";
import { emit, fill, h } from "../lib/dom.js";
import { when } from "../lib/format.js";
import { languageOf, t } from "../lib/i18n.js";
import { icon } from "../lib/icons.js";
import { announce, complain } from "../lib/notices.js";
import { badge, facts } from "../lib/parts.js";

const ARMING = 500; // Milliseconds. A click that comes sooner was meant for whatever was there before the card.
const ENDINGS = {
  approved: ["good", "check", t("Approved")],
  answered: ["good", "check", t("Answered")],
  done: ["good", "check", t("Carried out")],
  not_run: ["plain", "minus", t("Approved, but not run")],
  rejected: ["plain", "close", t("Declined")],
  expired: ["plain", "clock", t("Expired")],
  cancelled: ["plain", "minus", t("Cancelled")],
  failed: ["bad", "alert", t("Failed")],
  unknown: ["warn", "alert", t("Outcome unknown")],
};

const isQuestion = ({ tool }) => tool === "human_input";
const awaitsOutcome = (approval) => approval.status === "approved" && !approval.outcome && !isQuestion(approval);

/** The badge of a closed approval, or of an action that needed none. */
export function ending(closed) {
  const { status, outcome } = closed;
  if (status !== "approved") return badge(...ENDINGS[status ?? outcome]);
  return badge(...ENDINGS[isQuestion(closed) ? "answered" : outcome === "expired" ? "not_run" : (outcome ?? status)]);
}

export const subject = (approval) =>
  isQuestion(approval) ? h("span", t("{agent} has a question", approval)) : h("code", approval.tool);

export function askedBy({ user_name, user_id }) {
  return user_id && t("Asked by {name}", { name: user_name || user_id });
}

export function decidedBy(approval) {
  const name = approval.decided_by_name || approval.decided_by;
  if (!name) return null;
  if (approval.status === "rejected") return t("Declined by {name}", { name });
  return isQuestion(approval) ? t("Answered by {name}", { name }) : t("Approved by {name}", { name });
}

/** A call is the asker's to decide, unless it names a group. Then it never is. */
const mayDecide = (approval, isAsker) => (approval.by ? !isAsker : isAsker);

/** What it asks: a call's arguments, or a workflow's question. */
export function request(approval) {
  const { prefix: question, ...rest } = approval.arguments;
  const asks = isQuestion(approval) && typeof question === "string";
  return asks ? [h("p.asked", question), argumentList(rest)] : argumentList(approval.arguments);
}

/** What is approved must be what is seen, so characters that hide or reorder text are spelled out. */
export function argumentList(values) {
  const spell = (sign) => `\\u{${sign.codePointAt(0).toString(16)}}`;
  const visible = (text) => text.replace(/(?![\n\t])[\p{Cc}\p{Cf}]/gu, spell);
  const shown = (value) => (typeof value === "string" && value.trim() ? value : JSON.stringify(value, null, 2));
  const rows = Object.entries(values).map(([name, value]) => [h("dt", visible(name)), h("dd", visible(shown(value)))]);
  return rows.length > 0 && h("dl.arguments", rows);
}

/**
 * A list of cards in which nothing moves, so that a pointer is over the call that its owner has read.
 * New cards join the end. One that no longer waits keeps its place and size, and says what became of it.
 */
export function cardList({ isAsker, onDecided }) {
  const element = h("div.cards");
  const cards = new Map();

  function show(open) {
    for (const approval of open.filter(({ id }) => !cards.has(id))) {
      cards.set(approval.id, card(approval, isAsker(approval), onDecided));
      element.append(cards.get(approval.id).element);
    }
    const waiting = new Set(open.map(({ id }) => id));
    for (const [id, each] of cards) if (!waiting.has(id)) each.lookUp();
  }

  function clear() {
    cards.clear();
    fill(element);
  }

  return { element, show, clear };
}

function card(approval, isAsker, onDecided) {
  const { id, tool, agent, by, requested_at, expires_at } = approval;
  const asks = isQuestion(approval);
  const title = asks ? t("{agent} has a question", { agent }) : t("{agent} asks to run", { agent });
  const waits = by ? t("Someone in the group {by} must decide.", { by }) : t("The person who asked must decide.");
  const foot = h(
    "div.approval-foot",
    mayDecide(approval, isAsker) ? decisionForm(approval, decided) : h("p.waits", icon("clock"), waits),
  );
  const element = h(
    "div.approval",
    { role: "group", tabindex: -1, "aria-label": asks ? title : `${title} ${tool}` },
    h("p.approval-title", icon(asks ? "gap" : "tool"), h("span", title, !asks && [" ", h("code", tool)])),
    approval.reason && h("p.problem", { lang: languageOf(approval.reason) }, approval.reason),
    request(approval),
    facts(!isAsker && askedBy(approval), when(requested_at), expires_at && [t("Expires"), " ", when(expires_at)]),
    foot,
  );

  function close(closed) {
    if (foot.contains(document.activeElement)) element.focus({ preventScroll: true });
    if (!element.classList.contains("closed")) foot.style.height = `${foot.getBoundingClientRect().height}px`;
    element.classList.add("closed");
    fill(foot, ending((approval = closed)), h("span.quiet", decidedBy(closed)));
  }

  function decided(closed) {
    close(closed);
    element.focus({ preventScroll: true });
    announce(ending(closed).textContent);
    onDecided?.();
    emit("approvals");
  }

  function lookUp() {
    if (approval.status !== "open" && !awaitsOutcome(approval)) return;
    const settle = (now) => now.status !== "open" && close(now);
    api.get(path`approvals/${id}`).then(settle, () => {}); // The next refresh tries again.
  }

  return { element, lookUp };
}

function decisionForm(approval, onDecided) {
  const asks = isQuestion(approval);
  const label = asks ? t("Your answer") : t("Note (optional)");
  const note = h("textarea.field", { rows: asks ? 2 : 1, maxlength: 4000, placeholder: label, "aria-label": label });
  note.oninput = () => note.setCustomValidity("");
  async function decide(approve) {
    const said = note.value.trim() || null;
    note.setCustomValidity(asks && approve && !said ? t("Write an answer, or decline the question.") : "");
    if (!note.reportValidity()) return;
    form.disabled = true;
    try {
      onDecided(await api.post(path`approvals/${approval.id}`, { approve, note: said }));
    } catch (error) {
      complain(error); // Not on the card, which would grow.
      form.disabled = false;
      emit("approvals");
    }
  }
  const form = h(
    "fieldset.decision",
    { disabled: true },
    note,
    h(
      "div.buttons",
      h("button.button", { onclick: () => decide(false) }, t("Decline")),
      h("button.button.primary", { onclick: () => decide(true) }, asks ? t("Send answer") : t("Approve")),
    ),
  );
  setTimeout(() => (form.disabled = false), ARMING);
  return form;
}
