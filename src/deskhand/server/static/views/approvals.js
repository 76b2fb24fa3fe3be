// The inbox of calls that wait for a decision, and the record of those that were decided.

import { approvalCard, argumentList, ending, syncCards } from "../chat/approval.js";
import { api } from "../lib/api.js";
import { every, h, on } from "../lib/dom.js";
import { when } from "../lib/format.js";
import { t } from "../lib/i18n.js";
import { complain } from "../lib/notices.js";
import { empty, page, pagedList, tabs } from "./page.js";

const TABS = [
  ["#/approvals", t("Waiting")],
  ["#/approvals/decided", t("Decided")],
];

/** The inbox never holds one's own request to a group. An open server's admin has no id, and speaks for anyone. */
export const askedBy = (me, approval) => !approval.by && (approval.user_id === me.id || !me.id);

export default async function approvalsView(context, tab) {
  const decided = tab === "decided";
  const content = await (decided ? record(context) : inbox(context, () => view.focus()));
  const lead = t("These tools run only after a person agrees, and with exactly the arguments shown.");
  const view = page(t("Approvals"), lead, tabs(TABS, Number(decided)), content);
  return view;
}

async function inbox({ me, signal }, onDecided) {
  const cards = h("div.cards");
  const nothing = empty("inbox", t("Nothing is waiting for you."));
  async function refresh() {
    const { approvals } = await api.get("approvals", { signal });
    syncCards(cards, approvals, (approval) => approvalCard(approval, { isAsker: askedBy(me, approval), onDecided }));
    nothing.hidden = approvals.length > 0;
  }
  await refresh();
  every(5, refresh, signal);
  on("approvals", () => refresh().catch(complain), signal);
  return [cards, nothing];
}

function record({ signal }) {
  const fetch = async (limit, offset) =>
    (await api.get(`approvals?closed=true&limit=${limit}&offset=${offset}`, { signal })).approvals;
  const row = (approval) =>
    h(
      "div.record",
      h("div.row-head", h("code", approval.tool), ending(approval.status)),
      argumentList(approval.arguments),
      approval.note && h("p.comment", approval.note),
      h(
        "p.facts",
        approval.user_id && h("span", t("Asked by {user_id}", approval)),
        approval.decided_by && h("span", t("Decided by {decided_by}", approval)),
        when(approval.decided_at),
      ),
    );
  return pagedList(fetch, row, empty("inbox", t("Nothing has been decided yet.")));
}
