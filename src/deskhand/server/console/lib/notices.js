// Messages and questions for the user: screen reader announcements, error toasts and confirmation dialogs.

import { h, submitting } from "./dom.js";
import { t } from "./i18n.js";

/** Have screen readers speak the text, without showing it. */
export function announce(text) {
  document.getElementById("announcer").replaceChildren(h("p", text));
}

/** Show an error in a toast. Aborted requests are ignored, and so is a 401, which ends the session instead. */
export function complain(error) {
  if (error.name === "AbortError" || error.status === 401) return;
  const toast = h("p.toast", error.message);
  document.getElementById("toasts").replaceChildren(toast);
  setTimeout(() => toast.remove(), 8000);
}

export function clearNotices() {
  for (const id of ["announcer", "toasts"]) document.getElementById(id).replaceChildren();
  for (const dialog of document.querySelectorAll("dialog.confirm")) dialog.close();
}

/**
 * Show a dialog, and resolve to whether the user confirmed it. Confirming runs `action`. If that throws, the dialog
 * shows the error and stays open, with everything that the user typed.
 */
export function ask(title, content, { label, danger = false, action = () => {} }) {
  const problem = h("p.problem", { role: "alert" });
  const agree = h(danger ? "button.button.danger" : "button.button.primary", label);
  const onsubmit = submitting(async () => {
    agree.disabled = true;
    try {
      await action();
      dialog.close("yes");
    } catch (error) {
      problem.textContent = error.message;
      agree.disabled = false;
    }
  });
  const cancel = h("button.button", { type: "button", onclick: () => dialog.close() }, t("Cancel"));
  const dialog = h(
    "dialog.confirm",
    { "aria-labelledby": "confirm-title" },
    h("form", { onsubmit }, h("h2", { id: "confirm-title" }, title), content, problem, h("div.buttons", cancel, agree)),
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

export const confirmDeletion = (title, consequence, action) =>
  ask(title, h("p.quiet", consequence), { label: t("Delete"), danger: true, action });
