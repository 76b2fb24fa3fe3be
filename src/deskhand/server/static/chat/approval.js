// The card on which a person decides a tool call, or answers a workflow's question.

import { api, path } from "../lib/api.js";
import { emit, fill, h } from "../lib/dom.js";
import { when } from "../lib/format.js";
import { t } from "../lib/i18n.js";
import { icon } from "../lib/icons.js";
import { announce } from "../lib/notices.js";
import { badge } from "./verdict.js";

const ENDINGS = {
  approved: ["good", "check", t("Approved")],
  done: ["good", "check", t("Carried out")],
  rejected: ["plain", "close", t("Declined")],
  expired: ["plain", "clock", t("Expired")],
  cancelled: ["plain", "minus", t("Cancelled")],
  failed: ["bad", "alert", t("Failed")],
  unknown: ["warn", "alert", t("Outcome unknown")],
};

export const ending = (name) => badge(...ENDINGS[name]);

/** A call is the asker's to decide, unless it names a group. Then it never is. */
export const mayDecide = (approval, isAsker) => (approval.by ? !isAsker : isAsker);

export function approvalCard(approval, { isAsker, onDecided }) {
  const { tool, agent, by, user_id, requested_at, expires_at } = approval;
  const asks = tool === "human_input";
  const { prefix: question, ...rest } = approval.arguments;
  const title = asks ? t("{agent} has a question", { agent }) : t("{agent} asks to run", { agent });
  const waits = by ? t("Someone in the group {by} must decide.", { by }) : t("The person who asked must decide.");
  return h(
    "div.approval",
    { role: "group", "aria-label": asks ? title : `${title} ${tool}` },
    h("p.approval-title", icon(asks ? "gap" : "tool"), h("span", title, !asks && [" ", h("code", tool)])),
    asks && typeof question === "string"
      ? [h("p.asked", question), argumentList(rest)]
      : argumentList(approval.arguments),
    h(
      "p.facts",
      !isAsker && user_id && h("span", t("Asked by {user_id}", approval)),
      when(requested_at),
      expires_at && h("span", t("Expires"), " ", when(expires_at)),
    ),
    mayDecide(approval, isAsker) ? decisionForm(approval, asks, onDecided) : h("p.waits", icon("clock"), waits),
  );
}

/** What is approved must be what is seen, so characters that hide or reorder text are spelled out. */
export function argumentList(values) {
  const spell = (sign) => `\\u{${sign.codePointAt(0).toString(16)}}`;
  const visible = (text) => text.replace(/(?![\n\t])[\p{Cc}\p{Cf}]/gu, spell);
  const shown = (value) => (typeof value === "string" && value.trim() ? value : JSON.stringify(value, null, 2));
  const rows = Object.entries(values).map(([name, value]) => [h("dt", visible(name)), h("dd", visible(shown(value)))]);
  return rows.length > 0 && h("dl.arguments", rows);
}

function decisionForm(approval, asks, onDecided) {
  const label = asks ? t("Your answer") : t("Note (optional)");
  const note = h("textarea.field", { rows: asks ? 2 : 1, maxlength: 4000, placeholder: label, "aria-label": label });
  const problem = h("p.problem", { role: "alert" });
  const decide = async (approve) => {
    form.disabled = true;
    try {
      const decided = await api.post(path`approvals/${approval.id}`, { approve, note: note.value.trim() || null });
      announce(fill(form, ending(decided.status)).textContent);
      onDecided();
      emit("approvals");
    } catch (error) {
      fill(problem, error.message);
      form.disabled = false;
    }
  };
  const form = h(
    "fieldset.decision",
    note,
    h(
      "div.buttons",
      h("button.button", { onclick: () => decide(false) }, t("Decline")),
      h("button.button.primary", { onclick: () => decide(true) }, asks ? t("Send answer") : t("Approve")),
    ),
    problem,
  );
  return form;
}

/** Bring a list of cards up to date. Those that stay are not touched: somebody may be typing a note. */
export function syncCards(container, approvals, build) {
  const cards = new Map([...container.children].map((card) => [card.dataset.id, card]));
  for (const approval of approvals) {
    if (cards.delete(approval.id)) continue;
    container.appendChild(build(approval)).dataset.id = approval.id;
  }
  for (const card of cards.values()) card.remove();
}
