// The page of a person's schedules, and the dialog that makes one.

import { api, path } from "../lib/api.js";
import { LAST_DAY, WEEK, cronFor, cronInWords } from "../lib/cron.js";
import { h } from "../lib/dom.js";
import { day, weekday } from "../lib/format.js";
import { languageOf, t } from "../lib/i18n.js";
import { ask, complain } from "../lib/notices.js";
import { badge, facts } from "../lib/parts.js";
import { empty, page, select, wholeList } from "./page.js";

const ZONE = Intl.DateTimeFormat().resolvedOptions().timeZone;
const DAYS_IN_EVERY_MONTH = Array.from({ length: 28 }, (_, at) => at + 1);

export default async function schedulesView({ signal }) {
  function row({ id, question, cron, timezone, thread_id, next_at, last_at, stopped_because }) {
    const ending = stopped_because ? t("Delete") : t("Stop");
    const at = (moment) => ({ time: day(moment, timezone) });
    async function stop() {
      const consequence = h("p.quiet", t("“{question}” will not be asked again. Its answers are kept.", { question }));
      const action = () => api.delete(path`schedules/${id}`);
      if (await ask(t("End this schedule?"), consequence, { label: ending, danger: true, action }))
        await schedules.refresh().then(view.focus, complain);
    }
    return h(
      "div.record.schedule",
      h(
        "div.row-head",
        h("span.row-title", { lang: languageOf(question) }, question),
        stopped_because && badge("warn", "alert", t("No longer asked")),
      ),
      h("p.passage", `${cronInWords(cron)} (${timezone})`),
      stopped_because && h("p.detail", { lang: "en" }, stopped_because),
      facts(next_at && t("Next: {time}", at(next_at)), last_at && t("Last: {time}", at(last_at))),
      h(
        "div.buttons",
        // A new schedule's conversation does not exist until its question is first asked.
        last_at && h("a.button", { href: path`#/chat/${thread_id}` }, t("Open the answers")),
        h("button.button", { onclick: stop, "aria-label": `${ending}: ${question}` }, ending),
      ),
    );
  }

  const schedules = await wholeList({
    fetch: async () => (await api.get("schedules", { signal })).schedules,
    row,
    nothing: () => empty("calendar", t("You have no schedules yet.")),
    signal,
  });
  const onclick = () => newSchedule().then(schedules.refresh).catch(complain);
  const lead = t("The team answers these questions for you at set times, each in a conversation of yours.");
  const add = h("div.bulk", h("button.button", { onclick }, t("New schedule")));
  const view = page(t("Schedules"), lead, add, schedules.element);
  return view;
}

function newSchedule() {
  const question = h("textarea.field.long", { required: true, maxlength: 2000, autofocus: true });
  const repeat = select([
    ["weekly", t("Every week")],
    ["daily", t("Every day")],
    ["weekdays", t("Monday to Friday")],
    ["monthly", t("Every month")],
  ]);
  const ofWeek = select(WEEK.map((number) => [number, weekday(number)]));
  const ofMonth = select([...DAYS_IN_EVERY_MONTH.map((number) => [number, number]), [LAST_DAY, t("The last day")]]);
  const time = h("input.field", { type: "time", required: true, value: "09:00" });
  const weekly = h("label", t("Day of the week"), ofWeek);
  const monthly = h("label", { hidden: true }, t("Day of the month"), ofMonth);
  repeat.onchange = () => {
    weekly.hidden = repeat.value !== "weekly";
    monthly.hidden = repeat.value !== "monthly";
  };
  function action() {
    const days = {
      daily: {},
      weekdays: { ofWeek: "1-5" },
      weekly: { ofWeek: ofWeek.value },
      monthly: { ofMonth: ofMonth.value },
    };
    const cron = cronFor(time.value, days[repeat.value]);
    return api.post("schedules", { question: question.value, cron, timezone: ZONE });
  }
  const content = [
    h("label", t("Question"), question),
    h("div.filters", h("label", t("How often"), repeat), weekly, monthly, h("label", t("Time of day"), time)),
    h("p.quiet", t("The time zone is {zone}.", { zone: ZONE })),
  ];
  return ask(t("New schedule"), content, { label: t("Save"), action });
}
