// For admins: recent runs, and the questions that show which documents to write next.

import { verdictBadge } from "../chat/verdict.js";
import { api, path } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { dollars, seconds, when } from "../lib/format.js";
import { languageOf, t } from "../lib/i18n.js";
import { icon } from "../lib/icons.js";
import { empty, page, pagedList, tabs } from "./page.js";

const TABS = [
  ["#/gaps", t("Unanswered")],
  ["#/gaps/voted-down", t("Voted down")],
];

export async function runsView({ signal }) {
  const rows = await runList("", empty("clock", t("Nobody has asked anything yet.")), signal);
  return page(t("Runs"), t("What everybody has asked, newest first."), rows);
}

export async function gapsView({ signal }, tab) {
  const voted = tab === "voted-down";
  const nothing = empty("checked", voted ? t("No answer has been voted down.") : t("No question has gone unanswered."));
  const rows = await runList(`&only=${voted ? "voted_down" : "unanswered"}`, nothing, signal);
  const lead = t("Questions that the team could not answer well. These are the documents to write next.");
  return page(t("Gaps"), lead, tabs(TABS, Number(voted)), rows);
}

export function runFacts({ user_id, created_at, status, time_response, usage }, { vote }) {
  return h(
    "p.facts",
    when(created_at),
    user_id && h("span", user_id),
    status !== "running" && h("span", seconds(time_response)),
    usage.cost !== null && h("span", dollars(usage.cost)),
    vote && h(`span.vote.${vote}`, icon(vote), vote === "up" ? t("Good answer") : t("Bad answer")),
  );
}

function runList(filter, nothing, signal) {
  const fetch = async (limit, offset) =>
    (await api.get(`team/runs?limit=${limit}&offset=${offset}${filter}`, { signal })).runs;
  const row = (run) =>
    h(
      "a.record",
      { href: path`#/run/${run.run_id}` },
      h("div.row-head", h("span.row-title", { lang: languageOf(run.question) }, run.question), verdictBadge(run)),
      run.feedback.comment && h("p.comment", run.feedback.comment),
      runFacts(run, run.feedback),
    );
  return pagedList(fetch, row, nothing);
}
