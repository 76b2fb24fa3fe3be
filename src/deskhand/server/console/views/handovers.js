// The staff's Inbox page, which lists the conversations in which somebody has asked for a person.

import { staffName } from "../chat/handover.js";
import { api, path } from "../lib/api.js";
import { every, h, on } from "../lib/dom.js";
import { when } from "../lib/format.js";
import { languageOf, t } from "../lib/i18n.js";
import { complain } from "../lib/notices.js";
import { badge, facts } from "../lib/parts.js";
import { empty, page, pagedList, pagesOf } from "./page.js";

export default async function handoversView({ me, signal }) {
  let open = [];
  const list = pagedList({
    fetch: pagesOf(() => open),
    key: ({ id }) => id,
    row: (handover) =>
      h(
        "a.record",
        { href: path`#/handover/${handover.id}` },
        h("div.row-head", h("span.row-title", askerOf(handover)), standing(handover, me)),
        handover.question && h("p.quiet", { lang: languageOf(handover.question) }, handover.question),
        facts(when(handover.requested_at), placeOf(handover)),
      ),
    nothing: () => empty("person", t("Nobody is waiting for a person.")),
  });
  async function refresh() {
    open = (await api.put("handovers/presence")).handovers;
    await list.refresh();
  }
  await refresh();
  every(5, refresh, signal);
  on("handovers", () => refresh().catch(complain), signal);
  return page(t("Inbox"), t("People who have asked for a person, the longest waiting first."), list.element);
}

export const isMine = ({ taken_by }, me) => taken_by?.id === me.id && taken_by.realm === me.realm;

export const askerOf = ({ realm, user_id, user_name }) =>
  user_name || (realm === "channel:visitors" ? `${t("Visitor")} ${user_id.slice(0, 4)}` : user_id || t("Visitor"));

export function placeOf({ realm, channel, user_id }) {
  const places = {
    "channel:visitors": t("Website, not signed in"),
    "channel:customers": t("Website, signed in as {id}", { id: user_id }),
    "channel:slack": "Slack",
    "channel:teams": "Teams",
  };
  return places[realm] ?? channel;
}

export function standing(handover, me) {
  if (!handover.taken_by) return badge("warn", "clock", t("Waiting"));
  if (isMine(handover, me)) return badge("good", "person", t("With you"));
  return badge("plain", "person", t("With {name}", { name: staffName(handover.taken_by) }));
}
