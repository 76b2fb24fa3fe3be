// The admins' Gaps page, which groups and counts the questions that the team could not answer.

import { address } from "../lib/address.js";
import { api, path } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { number, when } from "../lib/format.js";
import { languageOf, t } from "../lib/i18n.js";
import { facts } from "../lib/parts.js";
import { answerList } from "./answers.js";
import { empty, page, pagedList, pagesOf, tabs } from "./page.js";

const TABS = {
  open: [t("Open"), t("No question has gone unanswered.")],
  closed: [t("Closed"), t("No gap has been closed yet.")],
  dismissed: [t("Dismissed"), t("No gap has been dismissed.")],
  answers: [t("Approved answers")],
};
const REASONS = {
  not_found: t("Not found in the sources"),
  not_passed: t("Did not pass the check"),
  voted_down: t("Voted down"),
};

export default async function gapsView(context) {
  const names = Object.keys(TABS);
  const shown = names.find((name) => name === address().query.show) ?? "open";
  const content = await (shown === "answers" ? answerList(context) : gapList(shown, context));
  const choices = names.map((name) => [`#/gaps?show=${name}`, TABS[name][0]]);
  const lead = t("Questions that the team could not answer well, the most often asked first.");
  return page(t("Gaps"), lead, tabs(choices, names.indexOf(shown)), content);
}

async function gapList(status, { signal }) {
  const { gaps } = await api.get(`team/gaps?status=${status}`, { signal });
  const row = (gap) =>
    h(
      "a.record",
      { href: path`#/gap/${gap.id}` },
      h("div.row-head", h("span.row-title", { lang: languageOf(gap.question) }, gap.question), timesAsked(gap)),
      gap.wordings.slice(0, 2).map((text) => h("p.quiet.one-line", { lang: languageOf(text) }, text)),
      gapFacts(gap),
    );
  const list = pagedList({
    fetch: pagesOf(() => gaps),
    key: ({ id }) => id,
    row,
    nothing: () => empty("checked", TABS[status][1]),
  });
  await list.load();
  return list.element;
}

export const timesAsked = ({ count }) => h("span.tag", t("Times asked: {count}", { count: number(count) }));

export function gapFacts({ people, last_asked, reasons }) {
  return facts(
    t("People: {count}", { count: number(people) }),
    when(last_asked),
    ...reasons.map((name) => REASONS[name]),
  );
}
