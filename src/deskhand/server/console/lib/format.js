// Formatting of numbers, dates and lists in the interface's language.

import { h } from "./dom.js";
import { language } from "./i18n.js";

const locale = navigator.languages.find((tag) => tag.startsWith(language)) ?? language;

export const number = (value, options) => value.toLocaleString(locale, options);
export const list = (items) => new Intl.ListFormat(locale).format(items);

export const day = (moment, timeZone) =>
  new Date(moment).toLocaleString(locale, { dateStyle: "medium", timeStyle: "short", timeZone });
export const utcDay = (date) => new Date(date).toLocaleDateString(locale, { dateStyle: "medium", timeZone: "UTC" });
/** Return the name of a day of the week, where Sunday is 0. 1 January 2023 was a Sunday. */
export const weekday = (number) => new Date(2023, 0, 1 + number).toLocaleDateString(locale, { weekday: "long" });
export const timeOfDay = (hour, minute) =>
  new Date(Date.UTC(2023, 0, 1, hour, minute)).toLocaleTimeString(locale, { timeStyle: "short", timeZone: "UTC" });
/** Format a year, a month or a day that is written as `2026`, `2026-09` or `2026-09-01`. */
export function partialDay(value) {
  const [, month, day] = value.split("-");
  const parts = { year: "numeric", month: month && "short", day: day && "numeric" };
  return new Date(value).toLocaleDateString(locale, { ...parts, timeZone: "UTC" });
}
/** Return the text in lower case and without accents, for loose comparison. */
export const folded = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase().replaceAll("đ", "d");

/** Format an amount in US dollars: to the cent, or to two significant digits if it is under ten cents. */
export function dollars(value) {
  const digits = value > 0 && value < 0.1 ? { maximumSignificantDigits: 2 } : {};
  return number(value, { style: "currency", currency: "USD", currencyDisplay: "narrowSymbol", ...digits });
}

export function seconds(value) {
  const [amount, unit] = value < 0.1 ? [Math.round(value * 1000), "ms"] : [value, "s"];
  return `${number(amount, { maximumFractionDigits: amount < 10 ? 1 : 0 })}\u00a0${unit}`;
}

export function bytes(value) {
  const [size, unit] = value < 2 ** 20 ? [Math.ceil(value / 2 ** 10), "kB"] : [value / 2 ** 20, "MB"];
  return `${number(size, { maximumFractionDigits: 1 })}\u00a0${unit}`;
}

/** Return a `time` element for the moment. It leaves out the date if that is today. */
export function when(moment) {
  const date = new Date(moment);
  const [day, today] = [date, new Date()].map((each) => each.toDateString());
  const text = date.toLocaleString(locale, { timeStyle: "short", dateStyle: day === today ? undefined : "medium" });
  return h("time", { datetime: moment, title: date.toLocaleString(locale) }, text);
}
