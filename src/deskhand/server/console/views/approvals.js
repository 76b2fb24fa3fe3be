// The Approvals page, with the tool calls that wait for a decision, and the record of those that were decided.

import { askedBy, cardList, decidedBy, ending, request, subject } from "../chat/approval.js";
import { queryOf } from "../lib/address.js";
import { api } from "../lib/api.js";
import { every, h, on } from "../lib/dom.js";
import { when } from "../lib/format.js";
import { t } from "../lib/i18n.js";
import { complain } from "../lib/notices.js";
import { facts } from "../lib/parts.js";
import { empty, page, pagedList, tabs } from "./page.js";

const PAGE = 100;
const TABS = [
  ["#/approvals", t("Waiting")],
  ["#/approvals/decided", t("Decided")],
];

export default async function approvalsView(context, tab) {
  const decided = tab === "decided";
  const content = await (decided ? record : inbox)(context);
  const lead = t("These tools run only after a person agrees, and with exactly the arguments shown.");
  return page(t("Approvals"), lead, tabs(TABS, Number(decided)), content);
}

async function inbox({ me, signal }) {
  // The inbox never lists the user's own request to a group. On a server without sign-in, the admin has no id, and may
  // decide in place of any asker.
  const cards = cardList({ isAsker: (approval) => !approval.by && (approval.user_id === me.id || !me.id) });
  const nothing = empty("inbox", t("Nothing is waiting for you."));
  const more = h("button.button.more", { onclick: () => refresh(++pages).catch(complain) }, t("Show more"));
  let pages = 1;
  async function refresh() {
    const open = [];
    let after;
    do {
      const { approvals, next } = await api.get(`approvals${queryOf({ limit: PAGE, after })}`, { signal });
      open.push(...approvals);
      after = next;
    } while (after && open.length < pages * PAGE);
    cards.show(open);
    [nothing.hidden, more.hidden] = [open.length > 0, !after];
  }
  await refresh();
  every(5, refresh, signal);
  on("approvals", () => refresh().catch(complain), signal);
  return [cards.element, more, nothing];
}

async function record({ signal }) {
  const list = pagedList({
    async fetch(limit, after) {
      const { approvals, next } = await api.get(`approvals${queryOf({ closed: true, limit, after })}`, { signal });
      return { items: approvals, next };
    },
    key: ({ id }) => id,
    row: (approval) =>
      h(
        "div.record",
        h("div.row-head", subject(approval), ending(approval)),
        request(approval),
        approval.note && h("p.comment", approval.note),
        facts(askedBy(approval), decidedBy(approval), when(approval.decided_at)),
      ),
    nothing: () => empty("inbox", t("Nothing has been decided yet.")),
  });
  await list.load();
  every(5, list.refresh, signal);
  return list.element;
}
