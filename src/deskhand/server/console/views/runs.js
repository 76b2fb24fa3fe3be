// The admins' Runs page, which lists everybody's runs, with search and filters.

import { verdictBadge } from "../chat/verdict.js";
import { queryOf } from "../lib/address.js";
import { api, path } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { dollars, seconds, when } from "../lib/format.js";
import { languageOf, t } from "../lib/i18n.js";
import { icon } from "../lib/icons.js";
import { facts } from "../lib/parts.js";
import { causeOf } from "../lib/problems.js";
import { empty, filters, page, pagedList, select } from "./page.js";

/** The choices of the Outcome filter. Each value is a `parameter:value` for the query of `GET /team/runs`. */
const RESULTS = [
  ["", t("Any")],
  ["verdict:PASS", t("Passed")],
  ["verdict:FAIL", t("Did not pass")],
  ["verdict:AMBIGUOUS", t("Not confirmed")],
  ["verdict:UNCHECKED", t("Not checked")],
  ["only:unanswered", t("Unanswered")],
  ["only:voted_down", t("Voted down")],
  ["status:failed", t("Failed")],
  ["status:waiting", t("Waiting")],
  ["status:running", t("Working")],
  ["status:cancelled", t("Cancelled")],
];

export default async function runsView({ signal }) {
  const { rows } = await api.get("team/usage?by=user", { signal });
  const names = new Map(rows.filter(({ key }) => key).map(({ key, name }) => [key, name || key]));
  const people = [...names].sort((a, b) => a[1].localeCompare(b[1]));
  const fields = {
    q: [t("Words in the question or answer"), h("input.field", { type: "search", maxlength: 500 })],
    user_id: [t("Person"), select([["", t("Anyone")], ...people])],
    result: [t("Outcome"), select(RESULTS)],
    from: [t("From"), h("input.field", { type: "date", max: "9998-12-31" })],
    to: [t("To"), h("input.field", { type: "date", max: "9998-12-31" })],
  };
  const form = filters(fields, () => list.load());
  const isFiltered = () => Object.values(form.values()).some(Boolean);
  const list = pagedList({
    async fetch(limit, after) {
      const { q, user_id, result, from, to } = form.values();
      const [parameter, value] = result.split(":");
      const query = { q, user_id, [parameter]: value, since: midnight(from, 0), until: midnight(to, 1), limit, after };
      const { runs, next } = await api.get(`team/runs${queryOf(query)}`, { signal });
      return { items: runs, next };
    },
    key: ({ run_id }) => run_id,
    row: runRow,
    nothing: () => empty("clock", isFiltered() ? t("No run matches.") : t("Nobody has asked anything yet.")),
  });
  await list.load();
  return page(t("Runs"), t("What everybody has asked, newest first."), form.element, list.element);
}

/** Return the local midnight `days` days after `date` as an ISO string, or false if it is invalid or before 1971. */
function midnight(date, days) {
  const moment = new Date(`${date}T00:00`);
  moment.setDate(moment.getDate() + days);
  return moment.getFullYear() > 1970 && moment.toISOString();
}

export function runRow(run) {
  const { message, detail } = causeOf(run);
  return h(
    "a.record",
    { href: path`#/run/${run.run_id}` },
    h("div.row-head", h("span.row-title", { lang: languageOf(run.question) }, run.question), verdictBadge(run)),
    (run.cause || run.status === "failed") && h("p.detail", detail ?? message),
    run.feedback.comment && h("p.comment", run.feedback.comment),
    runFacts(run),
  );
}

export function runFacts({ user_id, user_name, created_at, status, time_response, usage, feedback: { vote } }) {
  return facts(
    when(created_at),
    user_name || user_id,
    status !== "running" && seconds(time_response),
    usage.cost !== null && dollars(usage.cost),
    vote && h(`span.vote.${vote}`, icon(vote), vote === "up" ? t("Good answer") : t("Bad answer")),
  );
}
