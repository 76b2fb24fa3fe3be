// The parts that the pages other than the chat share: the layout, tabs, filters and paged lists.

import { address, rowsShownBefore, setQuery } from "../lib/address.js";
import { every, fill, h, submitting } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { icon } from "../lib/icons.js";
import { complain } from "../lib/notices.js";

const PAGE = 50;
const LONGEST_PAGE = 1000;

export function page(title, lead, ...content) {
  const heading = h("h1", { tabindex: -1 }, title);
  const element = h("div.page", h("div.page-column", h("header", heading, lead && h("p.lead", lead)), content));
  return { title, element, focus: () => heading.focus({ preventScroll: true }) };
}

export const empty = (sign, text) => h("p.empty", icon(sign), text);

export function tabs(choices, current) {
  const tab = ([href, label], place) => h("a", { href, "aria-current": place === current && "page" }, label);
  return h("div.tabs", choices.map(tab));
}

/** Return a `select` element for a list of `[value, label]` pairs. */
export const select = (options) =>
  h(
    "select.field",
    options.map(([value, label]) => h("option", { value }, label)),
  );

/** Return a form of filters whose values are kept in the URL's query. `fields` maps names to `[label, control]`. */
export function filters(fields, onChange) {
  const { query } = address();
  const controls = Object.entries(fields).map(([name, [label, control]]) => {
    control.name = name;
    if (query[name] && control.options && ![...control.options].some(({ value }) => value === query[name]))
      control.append(h("option", query[name]));
    if (query[name]) control.value = query[name];
    return h("label", { class: control.type === "search" && "wide" }, label, control);
  });
  const values = () => Object.fromEntries(new FormData(element));
  let timer;
  function apply() {
    clearTimeout(timer);
    if (!element.isConnected) return;
    setQuery(values());
    onChange().catch(complain);
  }
  function oninput({ target }) {
    clearTimeout(timer);
    if (target.type === "search") timer = setTimeout(apply, 250);
    else apply();
  }
  const element = h("form.filters", { role: "search", oninput, onsubmit: submitting(apply) }, controls);
  return { element, values };
}

/**
 * Return a list with a "Show more" button. `fetch(limit, after)` returns `{items, next}`, `key(item)` returns an item's
 * id, `row(item)` renders it, and `nothing()` renders an empty list. The list's `load()` starts again from the top, and
 * its `refresh()` fetches as many rows as are shown.
 */
export function pagedList({ fetch, key, row, nothing }) {
  const element = h("div");
  const more = h("button.button.more", { onclick: () => extend().catch(complain) }, t("Show more"));
  const rows = h("ul.rows");
  const line = (item) => h("li", { "data-key": key(item) }, row(item));
  let [shown, cursor, latest] = [null, null, 0];

  async function take(count, after) {
    const mine = ++latest;
    const items = [];
    do {
      const found = await fetch(Math.min(count - items.length, LONGEST_PAGE), after);
      items.push(...found.items);
      after = found.next;
    } while (after && items.length < count);
    if (mine !== latest) return null; // A later request has replaced this one.
    more.hidden = !(cursor = after);
    return items;
  }

  async function load(count = Math.max(PAGE, rowsShownBefore())) {
    const items = await take(count);
    if (!items || (items.length && JSON.stringify(items) === JSON.stringify(shown))) return;
    shown = items;
    fill(element, items.length ? [fill(rows, items.map(line)), more] : nothing());
  }

  async function extend() {
    const items = (await take(PAGE, cursor)) ?? [];
    shown.push(...items);
    rows.append(...items.map(line));
  }

  return { element, load, refresh: () => load(Math.max(PAGE, rows.children.length)) };
}

/** Return a `fetch` function for `pagedList` that pages through `all()`, an array that is already in memory. */
export const pagesOf =
  (all) =>
  (limit, start = 0) => ({
    items: all().slice(start, start + limit),
    next: start + limit < all().length ? start + limit : null,
  });

/** Return a loaded list whose items all come from one `fetch()`. It refreshes itself until `signal` is aborted. */
export async function wholeList({ fetch, row, nothing, signal }) {
  const list = pagedList({ fetch: async () => ({ items: await fetch() }), key: ({ id }) => id, row, nothing });
  await list.load();
  every(20, list.refresh, signal);
  return list;
}
