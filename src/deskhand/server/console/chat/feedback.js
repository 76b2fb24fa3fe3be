// The controls for rating an answer with a thumbs up or down, and for adding a comment.

import { api, path } from "../lib/api.js";
import { emit, fill, h, submitting } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { iconButton } from "../lib/icons.js";
import { announce, complain } from "../lib/notices.js";

/** Return the two vote `buttons`, and `remark`, the element under them that holds the comment or its form. */
export function feedbackControls(run) {
  let feedback = run.feedback ?? { vote: null, comment: null };
  const remark = h("div.remark");
  const thumbs = {
    up: iconButton("up", t("Good answer"), () => vote("up").catch(complain)),
    down: iconButton("down", t("Bad answer"), () => vote("down").catch(complain)),
  };

  async function save(changed) {
    feedback = await api.put(path`runs/${run.run_id}/feedback`, changed);
    run.feedback = feedback;
    show();
    emit("threads");
  }

  async function vote(choice) {
    await save(choice === feedback.vote ? { vote: null } : { ...feedback, vote: choice });
    if (feedback.vote) edit();
  }

  function show() {
    for (const [choice, button] of Object.entries(thumbs)) button.ariaPressed = String(choice === feedback.vote);
    const { comment } = feedback;
    fill(remark, comment && h("button.comment", { title: t("Edit your comment"), onclick: edit }, comment));
  }

  function edit() {
    const label = feedback.vote === "up" ? t("What was good? (optional)") : t("What was wrong or missing? (optional)");
    const box = h("input.field", { maxlength: 4000, value: feedback.comment, placeholder: label, "aria-label": label });
    const send = async () => {
      await save({ ...feedback, comment: box.value.trim() || null });
      thumbs[feedback.vote].focus();
      announce(t("Saved"));
    };
    const onsubmit = submitting(() => send().catch(complain));
    fill(remark, h("form", { onsubmit }, box, h("button.button", t("Save"))));
    box.focus();
  }

  show();
  return { buttons: Object.values(thumbs), remark };
}
