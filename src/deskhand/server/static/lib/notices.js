// Telling the user something, or asking them.

import { h } from "./dom.js";
import { t } from "./i18n.js";

/** For screen readers only. */
export function announce(text) {
  document.getElementById("announcer").replaceChildren(h("p", text));
}

export function complain(error) {
  if (error.name === "AbortError" || error.status === 401) return;
  const toast = h("p.toast", error.message);
  document.getElementById("toasts").replaceChildren(toast);
  setTimeout(() => toast.remove(), 8000);
}

export function confirmDeletion(title, consequence) {
  const choice = (kind, label, value) => h(kind, { onclick: () => dialog.close(value) }, label);
  const dialog = h(
    "dialog.confirm",
    { "aria-labelledby": "confirm-title" },
    h("h2", { id: "confirm-title" }, title),
    h("p", consequence),
    h("div.buttons", choice("button.button", t("Cancel"), ""), choice("button.button.danger", t("Delete"), "yes")),
  );
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.onclose = () => {
      dialog.remove();
      resolve(dialog.returnValue === "yes");
    };
  });
}
