// Writes cron expressions from simple choices, and puts the common ones into words.

import { list, timeOfDay, weekday } from "./format.js";
import { t } from "./i18n.js";

const DAYS = ["SUN", "MON", "TUE", "WED", "THU", "FRI", "SAT"];
/** The days of the week as cron numbers them, from Monday. */
export const WEEK = [1, 2, 3, 4, 5, 6, 0];
export const LAST_DAY = "L";

/** Return the expression for a `time` such as "09:30", on the given days of the month and of the week. */
export function cronFor(time, { ofMonth = "*", ofWeek = "*" }) {
  const [hour, minute] = time.split(":").map(Number);
  return `${minute} ${hour} ${ofMonth} * ${ofWeek}`;
}

/** Return the expression in words, or as it is unless it names one time a day, on certain days of any week or month. */
export function cronInWords(cron) {
  const [, minute, hour, ofMonth, ofWeek] = /^(\d\d?) (\d\d?) (\*|L|\d\d?) \* (\S+)$/.exec(cron.toUpperCase()) ?? [];
  const days = ofWeek && weekdaysIn(ofWeek);
  if (!days || (ofMonth !== "*" && ofWeek !== "*")) return t("At the times of the cron rule {cron}", { cron });
  const time = timeOfDay(hour, minute);
  if (ofMonth === LAST_DAY) return t("On the last day of each month at {time}", { time });
  if (ofMonth !== "*") return t("On day {day} of each month at {time}", { day: Number(ofMonth), time });
  if (days.length === 7) return t("Every day at {time}", { time });
  if (days.join("") === "12345") return t("Monday to Friday at {time}", { time });
  return t("Every {days} at {time}", { days: list(days.map(weekday)), time });
}

/** Return the days that a field such as `MON,3-5` names, in the order of `WEEK`, or null if it has any other form. */
function weekdaysIn(field) {
  if (field === "*") return WEEK;
  const numbered = field.replace(/[A-Z]{3}/g, (name) => (DAYS.includes(name) ? DAYS.indexOf(name) : name));
  if (!/^[0-7](-[0-7])?(,[0-7](-[0-7])?)*$/.test(numbered)) return null;
  const ranges = numbered.split(",").map((range) => range.split("-").map(Number));
  const isNamed = (day) => ranges.some(([first, last = first]) => first <= day && day <= last);
  return WEEK.filter((day) => isNamed(day) || isNamed(day + 7)); // Sunday is both 0 and 7.
}
