// The admins' list and editor of approved answers, which the team cites when it is asked a similar question.

import { api, path } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { day, list } from "../lib/format.js";
import { languageOf, t } from "../lib/i18n.js";
import { iconButton } from "../lib/icons.js";
import { ask, complain, confirmDeletion } from "../lib/notices.js";
import { facts } from "../lib/parts.js";
import { groupsField } from "./groups.js";
import { empty, pagedList, pagesOf } from "./page.js";

/** Open the dialog that writes an approved answer, or edits the one with `id`. Resolve to whether it was saved. */
export async function writeAnswer({ id, question = "", answer = "", groups = [], public: isPublic = false }) {
  const { groups: known, has_internal_specialists } = await api.get("team/groups");
  const asked = h("input.field", { required: true, maxlength: 500, value: question });
  const answered = h(
    "textarea.field.long",
    { required: true, maxlength: 8000, rows: 5, autofocus: !!question },
    answer,
  );
  const readers = groupsField(known, { initial: groups });
  const open = h("input", { type: "checkbox", checked: isPublic });
  function action() {
    const written = { question: asked.value, answer: answered.value, groups: readers.value(), public: open.checked };
    return id ? api.put(path`team/answers/${id}`, written) : api.post("team/answers", written);
  }
  const content = [
    h("p.quiet", t("The team cites it, with your name and the date, for questions like this one.")),
    h("label", t("Question"), asked),
    h("label", t("Answer"), answered),
    readers.element,
    has_internal_specialists && h("label.choice", open, t("Also for the public, in the widget")),
  ];
  return ask(t("Approved answer"), content, { label: t("Save"), action });
}

export async function answerList({ signal }) {
  let answers = [];
  const fetchAll = async () => ({ answers } = await api.get("team/answers", { signal }));
  const thenRefresh = (change) => () => change().then(fetchAll).then(rows.refresh).catch(complain);

  function row(approved) {
    const { id, question, answer, groups, author, approved_at } = approved;
    const readers = groups.length
      ? t("Only for {groups}", { groups: list(groups) })
      : approved.public && t("Also for the public, in the widget");
    const remove = () =>
      confirmDeletion(t("Delete this answer?"), t("Answers will no longer be drawn from there."), () =>
        api.delete(path`team/answers/${id}`),
      );
    return h(
      "div.record.document",
      h(
        "div",
        { lang: languageOf(answer) },
        h("span.row-title", question),
        h("p.passage.plain-text", answer),
        facts(author, day(approved_at), readers),
      ),
      iconButton(
        "pencil",
        t("Edit {name}", { name: question }),
        thenRefresh(() => writeAnswer(approved)),
      ),
      iconButton("trash", t("Delete {name}", { name: question }), thenRefresh(remove)),
    );
  }

  const nothing = () => empty("checked", t("No answer has been approved yet."));
  const rows = pagedList({ fetch: pagesOf(() => answers), key: ({ id }) => id, row, nothing });
  await fetchAll().then(() => rows.load());
  const add = h("button.button", { onclick: thenRefresh(() => writeAnswer({})) }, t("Write an answer"));
  return [h("div.bulk", add), rows.element];
}
