// The way around: the pages, a person's conversations, and who is signed in.

import { mayDecide } from "./chat/approval.js";
import { api, path } from "./lib/api.js";
import { every, fill, h, on, slot } from "./lib/dom.js";
import { t } from "./lib/i18n.js";
import { icon, iconButton } from "./lib/icons.js";
import { complain, confirmDeletion } from "./lib/notices.js";
import { session } from "./lib/session.js";
import { preferences } from "./preferences.js";
import { askedBy } from "./views/approvals.js";

const PAGE = 50;
const MOST_THREADS = 1000;

export function sidebar({ me, team, signal }) {
  const waiting = h("span.count");
  const threads = h("div.threads");
  const drawThreads = slot(threads);
  let limit = PAGE;
  const link = (name, sign, ...label) => h("li", h("a", { href: `#/${name}` }, icon(sign), label));
  const pages = [
    link("", "plus", t("New chat")),
    link("approvals", "inbox", t("Approvals"), waiting),
    me.role === "admin" && [
      link("documents", "file", t("Documents")),
      link("gaps", "gap", t("Gaps")),
      link("runs", "clock", t("Runs")),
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

  function markCurrent() {
    const here = `${location.hash || "#/"}/`;
    for (const link of element.querySelectorAll("a"))
      link.ariaCurrent = here.startsWith(`${link.hash}/`) ? "page" : null;
  }

  async function listThreads() {
    const found = (await api.get(`threads?limit=${limit}`, { signal })).threads;
    const more = () => listThreads((limit += PAGE)).catch(complain);
    drawThreads([limit, found.map(({ thread_id }) => thread_id)], () => [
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
    const remove = async () => {
      if (!(await confirmDeletion(t("Delete this conversation?"), t("“{title}” will be erased for good.", { title }))))
        return;
      await api.delete(path`threads/${thread_id}`);
      if (location.hash === href) location.hash = "#/";
      await Promise.all([listThreads(), countApprovals()]);
    };
    return h(
      "li",
      h("a", { href, title }, title),
      iconButton("trash", t("Delete {name}", { name: title }), () => remove().catch(complain)),
    );
  }

  async function countApprovals() {
    const { approvals } = await api.get("approvals", { signal });
    fill(waiting, approvals.filter((approval) => mayDecide(approval, askedBy(me, approval))).length || null);
  }

  for (const [name, refresh] of Object.entries({ threads: listThreads, approvals: countApprovals })) {
    on(name, () => refresh().catch(complain), signal);
    every(20, refresh, signal);
    refresh().catch(complain);
  }
  return { element, markCurrent };
}

function account(me) {
  const signOut = () => {
    session.end();
    sessionStorage.clear(); // Questions that were typed and never sent.
    location.replace(location.pathname);
  };
  return h(
    "div.account",
    h("span", session.name ?? me.id),
    h("button.text-button", { onclick: signOut }, t("Sign out")),
  );
}
