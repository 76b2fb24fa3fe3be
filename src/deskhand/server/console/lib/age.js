// Words for a document's date, and for whether it is still current.

import { partialDay } from "./format.js";
import { t } from "./i18n.js";

/** Return what a document's `date` says, or undefined if it has none. */
export function dated(given) {
  if (!given) return;
  const date = partialDay(given.value);
  return {
    effective: t("In effect from {date}", { date }),
    stated: t("Dated {date}", { date }),
    name: t("Named for {date}", { date }),
    changed: t("File last changed {date}", { date }),
  }[given.kind];
}

/** Return the age of a source or a passage in one line, which is empty if nothing is known of it. */
export const age = ({ date, superseded }) => [dated(date), superseded && t("Superseded")].filter(Boolean).join(" · ");
