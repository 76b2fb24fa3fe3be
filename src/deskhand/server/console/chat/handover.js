// The steps of a handover to staff as a conversation shows them, and the bar in which the user asks for a person.

import { api, path } from "../lib/api.js";
import { h, slot } from "../lib/dom.js";
import { languageOf, t } from "../lib/i18n.js";
import { icon } from "../lib/icons.js";
import { complain } from "../lib/notices.js";
import { facts, link } from "../lib/parts.js";

export const staffName = ({ name }) => name || t("A member of staff");

/**
 * Return the note or staff reply that shows a handover step. A user's message has none, since it is shown as the
 * question. With `forStaff`, the note is worded for staff instead of the asker.
 */
export function handoverStep({ handover, answer }, { forStaff = false } = {}) {
  const name = staffName(handover);
  const note = (text) => h("p.handover-note", text);
  switch (handover.kind) {
    case "asked":
      if (forStaff) return note(t("They asked for a person."));
      return note(
        handover.unattended
          ? t("Nobody is there just now. Your request is waiting, and the reply will come here.")
          : t("A person has been asked to join. Until then, you can go on asking."),
      );
    case "taken":
      return note(t("{name} has joined the conversation.", { name }));
    case "returned":
      return note(t("The conversation is back with the assistant."));
    case "reply":
      return h(
        "div.staff-reply",
        facts(h("b", name), t("A person · not checked")),
        h("p.plain-text", { lang: languageOf(answer) }, linked(answer)),
      );
  }
}

const linked = (text) =>
  text.split(/(https?:\/\/[!-~]*[\w/=#-])/).map((part, at) => (at % 2 ? link(part, part) : part));

/**
 * Return the bar in which the user asks for a person, or goes back to the assistant. `threadId()` returns the
 * conversation's id, if it has one yet. `onRun` is called with the run that records each of these steps.
 */
export function handoverBar({ threadId, onRun }) {
  const element = h("div.handover-bar");
  const draw = slot(element);
  let busy = false;
  const act = (request) => async () => {
    if (busy) return;
    busy = true;
    await request().then(onRun, complain);
    busy = false;
  };
  const askForPerson = act(() => api.post("handovers", { thread_id: threadId() }));
  const leave = act(() => api.delete(path`handovers?thread_id=${threadId()}`));
  const button = (onclick, ...label) => h("button.text-button", { onclick }, label);
  const isOpen = () => element.dataset.state === "open";

  /** Update the bar from `step`, the conversation's latest handover step, if it has one. */
  function show(step) {
    element.dataset.state = step && step.kind !== "returned" ? "open" : "closed";
    const withStaff = isOpen() && step.kind !== "asked" && staffName(step);
    draw([isOpen(), withStaff], () => {
      if (!isOpen()) return button(askForPerson, icon("person"), t("Talk to a person"));
      if (!withStaff) return [h("span", t("Waiting for a person…")), button(leave, t("Cancel the request"))];
      return [
        h("span", t("You are talking to {name}.", { name: withStaff })),
        button(leave, t("Back to the assistant")),
      ];
    });
  }

  show();
  return { element, show, isOpen, askForPerson };
}
