// The sidebar, with links to the pages, the user's conversations, and the account that is signed in.

import { api, path } from "./lib/api.js";
import { emit, every, fill, h, on, slot } from "./lib/dom.js";
import { t } from "./lib/i18n.js";
import { icon, iconButton } from "./lib/icons.js";
import { ask, complain, confirmDeletion } from "./lib/notices.js";
import { askWhoNextTime } from "./lib/oidc.js";
import { session } from "./lib/session.js";
import { preferences } from "./preferences.js";
import { hasUnsentFiles } from "./views/transfers.js";

const PAGE = 50;
const MOST_THREADS = 1000;

export function sidebar({ me, team, memory, signal }) {
  const [waiting, unattended] = [h("span.count"), h("span.count")];
  const isMember = me.groups.includes(team.handover);
  const hasInbox = team.handover && (isMember || me.role === "admin");
  const threads = h("div.threads");
  const drawThreads = slot(threads);
  let limit = PAGE;
  const link = (name, sign, ...label) => h("li", h("a", { href: `#/${name}` }, icon(sign), label));
  const pages = [
    link("", "plus", t("New chat")),
    link("approvals", "inbox", t("Approvals"), waiting),
    link("schedules", "calendar", t("Schedules")),
    memory && link("notes", "note", t("Notes")),
    hasInbox && link("handovers", "person", t("Inbox"), unattended),
    me.role === "admin" && [
      link("documents", "file", t("Documents")),
      link("sources", "sync", t("Sources")),
      link("gaps", "gap", t("Gaps")),
      link("runs", "clock", t("Runs")),
      link("usage", "plot", t("Usage")),
      link("team", "team", t("Team")),
    ],
  ];
  const element = h(
    "nav.sidebar",
    { id: "sidebar", "aria-label": t("Menu") },
    h("p.brand", h("img", { src: "console/icon.svg", alt: "" }), h("span", team.name)),
    h("ul.pages", pages),
    threads,
    h("div.sidebar-foot", session.token && account(me), h("div.preferences", preferences())),
  );

  /** Highlight the link to the current page. The page of one item, such as `#/run/…`, highlights its list. */
  function markCurrent() {
    const here = `${location.hash.split("?")[0] || "#/"}/`.replace(/^#\/(document|gap|run|handover)\//, "#/$1s/");
    for (const link of element.querySelectorAll("a"))
      link.ariaCurrent = here.startsWith(`${link.hash}/`) ? "page" : null;
  }

  async function listThreads() {
    const found = (await api.get(`threads?limit=${limit}`, { signal })).threads;
    const more = () => listThreads((limit += PAGE)).catch(complain);
    drawThreads([limit, found.map(({ thread_id, title }) => [thread_id, title])], () => [
      found.length > 0 && [
        h("p.label", t("Conversations")),
        h("ul", { "aria-label": t("Conversations") }, found.map(row)),
      ],
      found.length === limit && limit < MOST_THREADS && h("button.text-button", { onclick: more }, t("Show more")),
    ]);
    markCurrent();
  }

  function row({ thread_id, title }) {
    const href = path`#/chat/${thread_id}`;
    const route = path`threads/${thread_id}`;
    async function remove() {
      const consequence = t("“{title}” will be erased for good.", { title });
      if (!(await confirmDeletion(t("Delete this conversation?"), consequence, () => api.delete(route)))) return;
      for (const changed of ["threads", "approvals"]) emit(changed);
    }
    async function rename() {
      const box = h("input.field", { value: title, required: true, maxlength: 200, onfocus: () => box.select() });
      const action = () => api.patch(route, { title: box.value });
      if (await ask(t("Rename this conversation"), h("label", t("Title"), box), { label: t("Save"), action }))
        emit("threads");
    }
    return h(
      "li",
      h("a", { href, title }, title),
      iconButton("pencil", t("Rename {name}", { name: title }), rename),
      iconButton("trash", t("Delete {name}", { name: title }), remove),
    );
  }

  async function countApprovals() {
    fill(waiting, (await api.get("approvals?limit=1", { signal })).to_decide || null);
  }

  /**
   * Show how many handovers nobody has taken. For a member of the handover group, this also tells the server that staff
   * are present. An admin outside the group counts as present only while looking at the inbox.
   */
  async function countHandovers() {
    const { handovers } = await (isMember ? api.put("handovers/presence") : api.get("handovers", { signal }));
    fill(unattended, handovers.filter(({ taken_by }) => !taken_by).length || null);
  }

  const lists = { threads: listThreads, approvals: countApprovals, ...(hasInbox && { handovers: countHandovers }) };
  for (const [name, refresh] of Object.entries(lists)) {
    on(name, () => refresh().catch(complain), signal);
    every(20, refresh, signal);
    refresh().catch(complain);
  }
  return { element, markCurrent };
}

function account(me) {
  async function signOut() {
    const loss = h("p.quiet", t("Some files have not been sent yet, and will not be."));
    if (hasUnsentFiles() && !(await ask(t("Sign out"), loss, { label: t("Sign out"), danger: true }))) return;
    if (session.renewal) askWhoNextTime();
    session.signOut();
  }
  return h(
    "div.account",
    h("span", me.name || session.renewal?.name || me.id),
    h("button.text-button", { onclick: signOut }, t("Sign out")),
  );
}
