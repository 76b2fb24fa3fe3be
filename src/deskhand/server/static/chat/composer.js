// The box in which a question is written. What is typed there outlives a reload, and a failure to send it.

import { fill, h, submitting } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { icon } from "../lib/icons.js";
import { complain } from "../lib/notices.js";

const touch = matchMedia("(pointer: coarse)");

export function composer({ storageKey, onAsk, onStop }) {
  let running = false;
  let sending = false;
  const label = t("Ask a question");
  const box = h("textarea", { rows: 1, placeholder: label, "aria-label": label, oninput: changed, onkeydown });
  const button = h("button.send");
  const problem = h("p.problem", { role: "alert" });
  const onsubmit = submitting(() => (running ? onStop().catch(complain) : send()));
  const element = h("form.composer", { onsubmit }, problem, h("div.composer-box", box, button));

  function onkeydown(event) {
    // Safari ends the composition before it reports the Enter that confirmed it, but gives that key the code 229.
    const composing = event.isComposing || event.keyCode === 229;
    if (event.key !== "Enter" || event.shiftKey || composing || touch.matches) return;
    event.preventDefault();
    send();
  }

  async function send(question = box.value) {
    if (running || sending || !question.trim()) return;
    sending = true;
    fill(problem);
    write("");
    try {
      await onAsk(question.trim());
    } catch (error) {
      fill(problem, error.message);
      write(question + box.value);
    }
    sending = false;
    focus();
  }

  function write(text) {
    box.value = text;
    changed();
  }

  function changed() {
    if (box.value) sessionStorage.setItem(storageKey(), box.value);
    else sessionStorage.removeItem(storageKey());
    button.disabled = !running && !box.value.trim();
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

  /** Not on a phone, where the keyboard would cover the answer. */
  function focus() {
    if (!touch.matches) box.focus();
  }

  box.value = sessionStorage.getItem(storageKey()) ?? "";
  setRunning(false);
  return { element, send, write, focus, setRunning };
}
