// The widget's layout: the console's chat under a bar with the team's name. It opens the visitor's latest conversation.

import { api } from "../lib/api.js";
import { fill, h, on } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { iconButton } from "../lib/icons.js";
import { panel } from "../lib/panel.js";
import { session } from "../lib/session.js";
import chatView from "../views/chat.js";

/** Draw the widget. `tellHost(message)` posts a message to loader.js, on the host page. */
export function openShell({ token, title }, tellHost) {
  const [name, main] = [h("span", title), h("main")];
  const close = iconButton("close", t("Close the chat"), () => tellHost("close"));
  const newChat = iconButton("plus", t("New chat"), () => show({ fresh: true }));
  let [showing, view] = [new AbortController()];

  async function show({ fresh = false } = {}) {
    showing.abort();
    const { signal } = (showing = new AbortController());
    try {
      const [me, team, { threads }] = await Promise.all(
        ["me", "team", "threads?limit=1"].map((p) => api.get(p, { signal })),
      );
      view = await chatView({ me, team, signal, onGone: show }, fresh ? undefined : threads[0]?.thread_id);
      if (signal.aborted) return;
      document.title = name.textContent = title ?? team.name;
      fill(main, view.element);
      if (fresh) view.focus();
      else tellHost("shown");
    } catch (error) {
      if (!signal.aborted) stranded(error.message, h("button.button", { onclick: () => show() }, t("Try again")));
    }
  }

  function stranded(message, ...more) {
    showing.abort();
    fill(main, h("div.stranded", h("p.problem", { role: "alert" }, message), more));
  }

  session.begin({ token });
  session.isVisitor = true;
  on("signed-out", () => {
    stranded(t("Your sign-in has ended. Reload the page."));
    tellHost("refused");
  });
  on("staff-spoke", () => tellHost("unread"));
  addEventListener("message", ({ source, data }) => {
    if (source !== parent || data?.type !== "focus") return;
    close.focus(); // On a touch screen the text box is not focused, so the focus stays on this button.
    view?.focus();
  });
  const escape = ({ key, isComposing }) => key === "Escape" && !isComposing && !panel.open && tellHost("close");
  addEventListener("keydown", escape, { capture: true });
  fill(document.getElementById("app"), h("div.widget", h("header", name, newChat, close), main, panel));
  show();
}
