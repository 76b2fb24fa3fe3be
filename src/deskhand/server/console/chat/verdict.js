// The badge that sums up a run's status or verdict in a few words.

import { t } from "../lib/i18n.js";
import { badge } from "../lib/parts.js";

export function verdictBadge({ status, verdict, outcome, cause, sources }) {
  if (status === "running") return badge("plain", "clock", t("Working"));
  if (status === "waiting") return badge("warn", "clock", t("Waiting for approval"));
  if (status === "cancelled") return badge("plain", "minus", t("Cancelled"));
  if (status === "failed") return badge("bad", "alert", t("Failed"));
  if (cause && outcome === "not_found") return badge("bad", "alert", t("No answer"));
  if (verdict === "FAIL") return badge("bad", "alert", t("Did not pass the check"));
  if (verdict === "AMBIGUOUS") return badge("warn", "alert", t("Not confirmed"));
  if (outcome === "not_found") return badge("plain", "search", t("Not found in the sources"));
  if (outcome === "needs_input") return badge("plain", "gap", t("Needs a reply"));
  if (verdict === "UNCHECKED") return badge("plain", "minus", t("Not checked"));
  return badge("good", "checked", sources.length ? t("Checked against its sources") : t("Checked"));
}
