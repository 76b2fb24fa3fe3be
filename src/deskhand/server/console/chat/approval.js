// The cards on which a person approves a tool call or answers a workflow's question, and the parts of a past decision.

import { api, path } from "../lib/api.js";
import { cronInWords } from "../lib/cron.js";
import { emit, fill, h } from "../lib/dom.js";
import { timeOfDay, utcDay, when } from "../lib/format.js";
import { languageOf, t } from "../lib/i18n.js";
import { icon } from "../lib/icons.js";
import { announce, complain } from "../lib/notices.js";
import { badge, facts } from "../lib/parts.js";
import { plainName, toolName } from "./tool-names.js";

// A new card's form is disabled for this many milliseconds, so that a click meant for whatever was in its place before
// cannot decide it.
const ARMING = 500;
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
const isSchedule = ({ agent, tool }) => agent === "supervisor" && tool === "schedule";
/** Return whether the call is one of Deskhand's own. Any other is shown by its exact name, with its exact arguments. */
const isBuiltIn = ({ agent, tool, why }) => plainName({ agent, tool }) && (agent === "supervisor" || why === "cost");
const awaitsOutcome = (approval) => approval.status === "approved" && !approval.outcome && !isQuestion(approval);

/** Return the badge that says how a closed approval ended, or how an action that needed no approval did. */
export function ending(closed) {
  const { status, outcome } = closed;
  if (status !== "approved") return badge(...ENDINGS[status ?? outcome]);
  return badge(...ENDINGS[isQuestion(closed) ? "answered" : outcome === "expired" ? "not_run" : (outcome ?? status)]);
}

export function subject(approval) {
  if (isQuestion(approval)) return h("span", t("{agent} has a question", approval));
  return isBuiltIn(approval) ? toolName(approval) : h("code", approval.tool);
}

export function askedBy({ user_name, user_id }) {
  return user_id && t("Asked by {name}", { name: user_name || user_id });
}

export function decidedBy(approval) {
  const name = approval.decided_by_name || approval.decided_by;
  if (!name) return null;
  if (approval.status === "rejected") return t("Declined by {name}", { name });
  return isQuestion(approval) ? t("Answered by {name}", { name }) : t("Approved by {name}", { name });
}

/** Return whether this user may decide: never the asker if `by` names a group, and only the asker otherwise. */
const mayDecide = (approval, isAsker) => (approval.by ? !isAsker : isAsker);

/** Return the elements that show what is to be decided: a tool call's arguments, or a workflow's question. */
export function request(approval) {
  if (isSchedule(approval) && approval.arguments.cron) return scheduleRequest(approval);
  if (approval.why === "cost" && Array.isArray(approval.arguments.columns)) return tableRequest(approval);
  const { prefix: question, ...rest } = approval.arguments;
  const asks = isQuestion(approval) && typeof question === "string";
  return asks ? [h("p.asked", question), argumentList(rest)] : argumentList(approval.arguments, approval.origins);
}

function scheduleRequest({ arguments: { question, cron, timezone, first_times }, origins }) {
  return inWords([
    [t("Question"), question, origins.question],
    [t("When"), cronInWords(cron), origins.cron],
    [t("Time zone"), timezone, origins.timezone],
    [t("First times"), first_times?.map(localTime).join("\n")],
  ]);
}

/** Format a time such as `Mon 2026-09-07 09:00`, which is in the schedule's time zone and not in the browser's. */
function localTime(written) {
  const [, date, hour, minute] = /(\S+) (\d\d):(\d\d)$/.exec(written);
  return `${utcDay(date)}, ${timeOfDay(hour, minute)}`;
}

function tableRequest({ arguments: { columns, name, containing } }) {
  return inWords([
    [t("Asked of each document"), columns.map(({ question }) => question).join("\n")],
    [t("Only those named"), name],
    [t("Only those with"), containing],
  ]);
}

function inWords(rows) {
  const given = rows.filter(([, value]) => value);
  return termList("dl.arguments.in-words", given);
}

export function argumentList(values, origins = {}) {
  const rows = Object.entries(values).map(([name, value]) => [name, value, origins[name]]);
  return termList("dl.arguments", rows);
}

/**
 * Return a list of `[name, value, origin]` rows. Characters that hide or reorder text are shown as escapes, so that the
 * approver sees exactly what they approve. A value that came from a source is marked.
 */
function termList(selector, rows) {
  const spell = (sign) => `\\u{${sign.codePointAt(0).toString(16)}}`;
  const visible = (text) => text.replace(/(?![\n\t])[\p{Cc}\p{Cf}]/gu, spell);
  const shown = (value) => (typeof value === "string" && value.trim() ? value : JSON.stringify(value, null, 2));
  const row = ([name, value, origin]) => [
    h("dt", visible(name)),
    h("dd", visible(shown(value)), origin === "source" && [" ", badge("warn", "alert", t("From a source"))]),
  ];
  return rows.length > 0 && h(selector, rows.map(row));
}

/**
 * Return a list of approval cards in which no card ever moves, so that a click lands on the card that the user has
 * read. New cards are added at the end. A card that has closed keeps its place and size, and shows how it ended.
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

/** Return a card's icon and title, and the tool's exact name if the title ends with that. */
function heading(approval) {
  if (isQuestion(approval)) return ["gap", t("{agent} has a question", approval)];
  if (approval.why === "cost") return ["table", t("This is a large job. Go ahead?")];
  if (isSchedule(approval)) return ["calendar", t("Ask this question regularly?")];
  return isBuiltIn(approval)
    ? ["tool", plainName(approval)]
    : ["tool", t("{agent} asks to run", approval), approval.tool];
}

function card(approval, isAsker, onDecided) {
  const { id, by, why, reason, requested_at, expires_at } = approval;
  const [sign, title, tool] = heading(approval);
  const waits = by ? t("Someone in the group {by} must decide.", { by }) : t("The person who asked must decide.");
  const foot = h(
    "div.approval-foot",
    mayDecide(approval, isAsker) ? decisionForm(approval, decided) : h("p.waits", icon("clock"), waits),
  );
  const element = h(
    "div.approval",
    { role: "group", tabindex: -1, "aria-label": tool ? `${title} ${tool}` : title },
    h("p.approval-title", icon(sign), h("span", title, tool && [" ", h("code", tool)])),
    reason && h(why === "cost" ? "p" : "p.problem", { lang: languageOf(reason) }, reason),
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

  /** Fetch the state of an approval that has left the open list, and show how it ended. */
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
      complain(error); // Use a toast, since a message on the card would move the cards below it.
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
      !approval.restricted &&
        h("button.button.primary", { onclick: () => decide(true) }, asks ? t("Send answer") : t("Approve")),
    ),
  );
  setTimeout(() => (form.disabled = false), ARMING);
  return form;
}
