// Error messages in the interface's language. The server's own messages are in English, and some are for operators.

import { language, t } from "./i18n.js";
import { session } from "./session.js";

const CAUSES = {
  model_silent: t("The language model did not answer in time."),
  model_busy: t("The language model is busy. Try again in a minute."),
  model_declined: t("The language model declined to answer. Try other words."),
  model_failed: t("The language model is not working just now. If this goes on, tell your administrator."),
  tool_failed: t("A source or tool was not working, so it could not be used."),
  check_failed: t("The check was not working, so the answer is not confirmed."),
  budget: t("Today’s budget is spent. Please ask again tomorrow."),
  ended: t("This request could not go on."),
  internal: t("Something went wrong on the server. If this goes on, tell your administrator."),
};
const STATUSES = {
  401: t("That key or sign-in is not valid."),
  403: t("You are not allowed to do that."),
  404: t("That is no longer there."),
  409: t("That has changed in the meantime."),
  413: t("That is too long. Shorten it, and try again."),
  429: t("There are too many requests just now. Try again in a minute."),
};

/**
 * Return why a run gave no good answer, as a translated `message` and the server's own `detail`. The detail is given
 * only to admins or, if the cause is "ended", to anyone whose interface is in English.
 */
export function causeOf({ cause, detail }) {
  const helps = session.isAdmin || (cause === "ended" && language === "en");
  return { message: CAUSES[cause] ?? CAUSES.internal, detail: helps ? detail : null };
}

/** Return an Error, with its `status`, for an error response from the API. */
export function refusal(status, { detail, cause }) {
  const said = Array.isArray(detail) ? detail.map((fault) => fault.msg).join(" ") : detail;
  const plain =
    CAUSES[cause] ?? STATUSES[status] ?? (status < 500 ? t("The server did not accept that.") : CAUSES.internal);
  const message = language === "en" ? (said ?? plain) : session.isAdmin && said ? `${plain} (${said})` : plain;
  return Object.assign(new Error(message), { status });
}
