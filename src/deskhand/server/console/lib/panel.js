// The side panel. It opens beside the page in a wide window, and as a modal dialog over the page in a narrow one.

import { fill, h } from "./dom.js";
import { t } from "./i18n.js";
import { iconButton } from "./icons.js";

const roomy = matchMedia("(min-width: 1180px)");
const title = h("h2", { id: "panel-title", tabindex: -1 });
const body = h("div.panel-body", { tabindex: 0, role: "group", "aria-labelledby": "panel-title" });
let opener;

export const panel = h(
  "dialog.panel",
  { "aria-labelledby": "panel-title", onclick: (event) => event.target === panel && closePanel() },
  h("header", title, iconButton("close", t("Close"), closePanel)),
  body,
);

export function openPanel(heading, content) {
  if (!panel.contains(document.activeElement)) opener = document.activeElement;
  fill(title, heading);
  fill(body, content).scrollTop = 0;
  if (!panel.open) roomy.matches ? panel.show() : panel.showModal();
  title.focus();
}

export function closePanel() {
  if (!panel.open) return;
  const hadFocus = panel.contains(document.activeElement);
  panel.close();
  fill(body);
  if (hadFocus) opener?.focus();
}

roomy.addEventListener("change", closePanel);
document.addEventListener("keydown", (event) => {
  if (event.key === "Escape" && !event.isComposing && !document.querySelector("dialog.confirm")) closePanel();
});
