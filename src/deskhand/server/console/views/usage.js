// The admins' Usage page, which reports runs, verdicts, votes, time and cost by day, person or model.

import { queryOf } from "../lib/address.js";
import { api } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { download } from "../lib/files.js";
import { dollars, number, seconds, utcDay } from "../lib/format.js";
import { t } from "../lib/i18n.js";
import { icon } from "../lib/icons.js";
import { complain } from "../lib/notices.js";
import { dataTable, facts } from "../lib/parts.js";
import { plot } from "../lib/plot.js";
import { empty, filters, page, select } from "./page.js";

const DAY = 86_400_000;
const MOST_BARS = 10;
const MOST_ROWS = 400;
const BY = { day: t("Day"), user: t("Person"), model: t("Model") };
const PERIODS = [30, 1, 7, 90, 365].map((days) => [days, days === 1 ? t("Today") : t("Last {days} days", { days })]);
/** The realm of the runs in which an admin asked a gap's question again. */
const RETRIES = "(gaps)";

const of = (name) => (row) => row[name] ?? 0;
const sum = (rows, value) => rows.reduce((total, row) => total + value(row), 0);
const daysAgo = (days) => new Date(Date.now() - days * DAY).toISOString().slice(0, 10);
const VERDICTS = [
  { label: t("Passed"), tone: "good", value: of("passed") },
  { label: t("Not found"), tone: "warn", value: of("not_found") },
  { label: t("Did not pass"), tone: "bad", value: of("not_passed") },
  { label: t("Failed"), tone: "dark", value: of("failed") },
];
const OTHER = {
  label: t("Other"),
  tone: "plain",
  value: (row) => of("runs")(row) - sum(VERDICTS, ({ value }) => value(row)),
};
const VOTES = [
  { label: t("Good answer"), tone: "good", value: of("votes_up") },
  { label: t("Bad answer"), tone: "bad", value: of("votes_down") },
];

export default async function usageView({ signal }) {
  const report = h("div");
  const period = select(PERIODS.toSorted(([a], [b]) => a - b));
  period.value = PERIODS[0][0];
  const form = filters({ by: [t("Group by"), select(Object.entries(BY))], days: [t("Period"), period] }, draw);
  const chosen = () => {
    const { by, days } = form.values();
    return { by: by in BY ? by : "day", days: Math.min(Math.max(parseInt(days) || 1, 1), 366) };
  };
  const route = (by, format) => `team/usage${queryOf({ by, since: daysAgo(chosen().days - 1), format })}`;

  async function draw() {
    const { by, days } = chosen();
    const [daily, grouped] = await Promise.all(
      [...new Set(["day", by])].map((each) => api.get(route(each), { signal })),
    );
    if (by !== chosen().by || days !== chosen().days) return;
    const { rows } = grouped ?? daily;
    const nothing = empty("clock", t("Nothing was asked in this period."));
    fill(
      report,
      totals(daily),
      rows.length ? [plots(by, by === "day" ? everyDay(rows, days) : rows), table(by, rows)] : nothing,
    );
  }

  const save = () => download(route(chosen().by, "csv")).catch(complain);
  form.element.append(h("button.button", { type: "button", onclick: save }, icon("download"), t("Export as CSV")));
  await draw();
  return page(
    t("Usage"),
    t("What the team was asked, how well it answered, and what that cost. Days are by UTC."),
    form.element,
    report,
  );
}

function everyDay(rows, days) {
  const found = new Map(rows.map((row) => [row.key, row]));
  return Array.from({ length: days }, (_, at) => daysAgo(days - 1 - at)).map((key) => found.get(key) ?? { key });
}

function nameOf(by, { key, name, realm }) {
  if (by === "day") return utcDay(key);
  return realm === RETRIES ? t("Gaps asked again") : name || key || t("No name");
}

function totals({ rows, budget }) {
  const figure = (label, value) => h("div", h("dt", label), h("dd", value));
  const [runs, unpriced] = [sum(rows, of("runs")), sum(rows, of("unpriced"))];
  const today = dollars(rows.find(({ key }) => key === daysAgo(0))?.cost ?? 0);
  return h(
    "div.totals",
    h(
      "dl",
      figure(t("Runs"), number(runs)),
      figure(t("Passed"), runs ? number(sum(rows, of("passed")) / runs, { style: "percent" }) : "–"),
      figure(t("Average time"), runs ? seconds(sum(rows, (row) => row.seconds * row.runs) / runs) : "–"),
      figure(t("Tokens"), number(sum(rows, (row) => row.input_tokens + row.output_tokens))),
      figure(t("Cost"), rows.some(({ cost }) => cost !== null) ? dollars(sum(rows, of("cost"))) : "–"),
    ),
    facts(
      budget.per_day !== null && t("Spent today: {today} of {budget}", { today, budget: dollars(budget.per_day) }),
      budget.per_user_per_day !== null &&
        t("Each person may spend {budget} a day", { budget: dollars(budget.per_user_per_day) }),
      unpriced > 0 && t("Runs with no known price: {count}", { count: number(unpriced) }),
    ),
  );
}

function plots(by, rows) {
  const shared = {
    rows: by === "day" ? rows : rows.slice(0, MOST_BARS),
    name: (row) => nameOf(by, row),
    upright: by === "day",
  };
  return h(
    "div.plots",
    plot({ ...shared, title: t("Runs and verdicts"), series: [...VERDICTS, OTHER], format: number }),
    plot({ ...shared, title: t("Votes"), series: VOTES, format: number }),
    plot({ ...shared, title: t("Average time"), series: [{ tone: "amount", value: of("seconds") }], format: seconds }),
    plot({ ...shared, title: t("Cost"), series: [{ tone: "amount", value: of("cost") }], format: dollars }),
  );
}

function table(by, rows) {
  const counts = [{ label: t("Runs"), value: of("runs") }, ...VERDICTS, ...VOTES];
  const line = (row) => [
    nameOf(by, row),
    ...counts.map(({ value }) => number(value(row))),
    seconds(row.seconds),
    number(row.input_tokens + row.output_tokens),
    row.cost === null ? "–" : dollars(row.cost),
  ];
  const columns = [BY[by], ...counts.map(({ label }) => label), t("Average time"), t("Tokens"), t("Cost")];
  const shown = (by === "day" ? rows.toReversed() : rows).slice(0, MOST_ROWS);
  const rest = rows.length > MOST_ROWS && h("p.quiet", t("The export has all {length} rows.", rows));
  return h("div.figures", dataTable(columns, shown.map(line)), rest);
}
