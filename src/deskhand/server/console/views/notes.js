// The page of the notes that a person has asked the team to keep.

import { api, path } from "../lib/api.js";
import { h, submitting } from "../lib/dom.js";
import { languageOf, t } from "../lib/i18n.js";
import { iconButton } from "../lib/icons.js";
import { announce, complain, confirmDeletion } from "../lib/notices.js";
import { empty, page, wholeList } from "./page.js";

export default async function notesView({ memory, signal }) {
  if (!memory) throw new Error(t("There is no such page."));

  function row({ id, fact }) {
    async function remove() {
      const consequence = t("“{title}” will be erased for good.", { title: fact });
      if (await confirmDeletion(t("Delete this note?"), consequence, () => api.delete(path`me/memories/${id}`)))
        await notes.refresh().then(view.focus, complain);
    }
    return h(
      "div.record.document",
      h("div.plain-text", { lang: languageOf(fact) }, fact),
      iconButton("trash", t("Delete {name}", { name: fact }), remove),
    );
  }

  async function add() {
    await api.post("me/memories", { fact: box.value });
    box.value = "";
    announce(t("Saved"));
    await notes.refresh();
  }

  const notes = await wholeList({
    fetch: async () => (await api.get("me/memories", { signal })).memories,
    row,
    nothing: () => empty("note", t("You have no notes yet.")),
    signal,
  });
  const box = h("input.field", { required: true, maxlength: 300, placeholder: t("I work in the Hanoi office.") });
  const form = h(
    "form.filters",
    { onsubmit: submitting(() => add().catch(complain)) },
    h("label.wide", t("New note"), box),
    h("button.button", t("Save")),
  );
  const lead = t("The team keeps these in mind when it answers you. Only you can see this list.");
  const view = page(t("Notes"), lead, form, notes.element);
  return view;
}
