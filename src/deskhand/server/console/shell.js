// The layout around every view, and the router, which chooses a view from the URL's `#/name/argument`.

import { address, keepPlace } from "./lib/address.js";
import { fill, h } from "./lib/dom.js";
import { t } from "./lib/i18n.js";
import { icon, iconButton } from "./lib/icons.js";
import { closePanel, panel } from "./lib/panel.js";
import { sidebar } from "./sidebar.js";
import approvalsView from "./views/approvals.js";
import chatView from "./views/chat.js";
import { page } from "./views/page.js";

/** Return a view whose module is imported only when the view is first opened. */
const later =
  (file) =>
  async (...given) =>
    (await import(`./views/${file}.js`)).default(...given);

/**
 * The views, by their name in the URL. A view is a function that takes `{me, team, memory, signal}` and the URL's
 * argument, and returns `{title, element, focus}`. The signal is aborted when the user leaves the view.
 */
const VIEWS = new Map([
  ["", chatView],
  ["chat", chatView],
  ["approvals", approvalsView],
  ["schedules", later("schedules")],
  ["notes", later("notes")],
  ...["handovers", "handover", "documents", "document", "sources", "gaps", "gap", "runs", "run", "usage", "team"].map(
    (name) => [name, later(name)],
  ),
]);

export function openShell(app, context) {
  const { team, signal } = context;
  const menu = sidebar(context);
  const main = h("main", { tabindex: -1 });
  const toggle = iconButton("menu", t("Menu"), () => setDrawer(true));
  const newChat = h("a.icon-button", { href: "#/", "aria-label": t("New chat") }, icon("plus"));
  const stage = h("div.stage", h("header.topbar", toggle, h("span", team.name), newChat), main);
  const skip = h("button.button.skip", { onclick: () => main.focus() }, t("Skip to the content"));
  const shell = h("div.shell", menu.element, h("div.scrim", { onclick: () => setDrawer(false) }), stage, panel);
  let showing = new AbortController();

  /** Open or close the sidebar, which is a drawer on a narrow screen. */
  function setDrawer(open) {
    if (open === stage.inert) return;
    shell.classList.toggle("drawer-open", open);
    stage.inert = open;
    toggle.ariaExpanded = String(open);
    (open ? menu.element.querySelector("a") : toggle).focus();
  }

  async function navigate() {
    showing.abort();
    showing = new AbortController();
    const leaving = AbortSignal.any([signal, showing.signal]);
    closePanel();
    menu.markCurrent();
    main.ariaBusy = "true";
    const view = await chosenView({ ...context, signal: leaving }).catch(failure);
    if (leaving.aborted) return;
    document.title = `${view.title} · ${team.name}`;
    fill(main, view.element).ariaBusy = null;
    keepPlace(main, leaving);
    view.focus();
  }

  function failure(error) {
    const again = h("button.button", { onclick: navigate }, t("Try again"));
    return page(t("This page cannot be shown"), error.message, again);
  }

  toggle.ariaExpanded = "false";
  menu.element.prepend(skip);
  menu.element.addEventListener("click", ({ target }) => target.closest("a") && setDrawer(false));
  addEventListener("keydown", ({ key }) => key === "Escape" && setDrawer(false), { signal });
  matchMedia("(min-width: 800px)").addEventListener("change", () => setDrawer(false), { signal });
  addEventListener("hashchange", navigate, { signal });
  signal.addEventListener("abort", closePanel);
  fill(app, shell);
  return navigate();
}

async function chosenView(context) {
  const { name, argument } = address();
  if (!VIEWS.has(name)) throw new Error(t("There is no such page."));
  return VIEWS.get(name)(context, argument);
}
