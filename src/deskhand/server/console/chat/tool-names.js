// Plain names for the built-in tools whose own names would tell a reader little.

import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";

const SHARED = new Map([
  ["tabulate_documents", t("Read documents into a table")],
  ["query_table", t("Query the table")],
  ["fetch_page", t("Read a web page")],
  ["save_file", t("Save a file")],
  ["take_notes", t("Take notes to make room")],
]);
/** A specialist's tool with one of these names is the team's own, and may do something else. */
const SUPERVISORS = new Map([
  ["remember", t("Keep a note")],
  ["forget", t("Forget a note")],
  ["schedule", t("Make a schedule")],
  ["list_schedules", t("List the schedules")],
  ["stop_schedule", t("Stop a schedule")],
]);

/** Return the plain name of the tool that an agent called, or undefined if it has none. */
export const plainName = ({ agent, tool }) =>
  SHARED.get(tool) ?? (agent === "supervisor" ? SUPERVISORS.get(tool) : undefined);

export function toolName(call) {
  const name = plainName(call);
  return name ? h("span", { title: call.tool }, name) : h("code", call.tool);
}
