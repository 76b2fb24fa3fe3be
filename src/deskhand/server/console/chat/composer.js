// The text box in which a question or a reply is written. Its text survives a reload, and a failure to send it.

import { fill, h, submitting } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { icon } from "../lib/icons.js";
import { complain } from "../lib/notices.js";

const SLOW = 4000;
const touch = matchMedia("(pointer: coarse)");

export function composer({ label = t("Ask a question"), storageKey, tray, onAsk, onStop }) {
  let running = false;
  let sending = false;
  const box = h("textarea", { rows: 1, placeholder: label, "aria-label": label, oninput: changed, onkeydown });
  const button = h("button.send");
  const problem = h("p.problem", { role: "alert" });
  const onsubmit = submitting(() => (running ? onStop().catch(complain) : send()));
  const element = h(
    "form.composer",
    { onsubmit },
    problem,
    tray?.element,
    h("div.composer-box", box, tray?.controls, button),
  );
  box.addEventListener(
    "paste",
    (event) => event.clipboardData.getData("text/plain") || tray?.take(event, event.clipboardData),
  );
  tray?.element.addEventListener("change", changed);

  function onkeydown(event) {
    // The Enter that confirms an input method's text must not send it. Safari ends the composition before it reports
    // that Enter, but gives the key the code 229.
    const composing = event.isComposing || event.keyCode === 229;
    if (event.key !== "Enter" || event.shiftKey || composing || touch.matches) return;
    event.preventDefault();
    send();
  }

  /** Send the text in the box, and remove it from there only once the server has accepted it. */
  async function send() {
    const typed = box.value;
    if (!(await ask(typed, tray?.ready))) return;
    if (box.value.startsWith(typed)) box.value = box.value.slice(typed.length);
    changed();
  }

  /** Send a question without changing the text in the box, and return whether the server accepted it. */
  async function ask(question, attachments) {
    if (running || sending || !(question.trim() || (attachments && tray.hasFiles()))) return false;
    const key = storageKey();
    const slow = setTimeout(() => fill(problem, t("The server has not answered yet…")), SLOW);
    sending = true;
    fill(problem);
    try {
      const attached = await attachments?.();
      await onAsk(question.trim(), attached?.ids ?? []);
      attached?.sent();
      fill(problem);
      // The first question gives the conversation its id, which changes the storage key, so remove the old entry.
      sessionStorage.removeItem(key);
      changed();
      return true;
    } catch (error) {
      fill(problem, error.message);
      return false;
    } finally {
      clearTimeout(slow);
      sending = false;
      focus();
    }
  }

  function changed() {
    if (box.value) sessionStorage.setItem(storageKey(), box.value);
    else sessionStorage.removeItem(storageKey());
    button.disabled = !running && !box.value.trim() && !tray?.hasFiles();
  }

  function setRunning(now) {
    if (now === running && button.firstChild) return;
    running = now;
    if (document.activeElement === button) focus();
    button.title = button.ariaLabel = running ? t("Stop") : t("Send");
    button.classList.toggle("stop", running);
    fill(button, icon(running ? "stop" : "send"));
    changed();
  }

  /** Focus the box, except on a touch screen, where the keyboard would cover the answer. */
  function focus() {
    if (!touch.matches) box.focus();
  }

  box.value = sessionStorage.getItem(storageKey()) ?? "";
  setRunning(false);
  return { element, ask, focus, setRunning };
}
