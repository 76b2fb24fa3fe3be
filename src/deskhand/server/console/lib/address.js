// The state that a page keeps in the browser's history: filters in the URL, and the scroll position in `history.state`.

/** Parse the URL's fragment, `#/name/argument?query`, into `{name, argument, query}`. */
export function address() {
  const [, route, query] = /^#?\/?([^?]*)\??(.*)$/s.exec(location.hash);
  const [name, argument] = route.split("/").map(decodeURIComponent);
  return { name, argument, query: Object.fromEntries(new URLSearchParams(query)) };
}

/** Return a query string with its leading `?`, leaving out empty values. Return "" if all are empty. */
export function queryOf(values) {
  const text = new URLSearchParams(Object.entries(values).filter(([, value]) => value)).toString();
  return text && `?${text}`;
}

export function setQuery(values) {
  history.replaceState(null, "", location.hash.split("?")[0] + queryOf(values));
}

/**
 * Restore the page's scroll position, and keep saving it until `signal` is aborted. The position is saved relative to
 * the first visible row, since rows may be added above it before the user comes back.
 */
export function keepPlace(main, signal) {
  const scroller = main.querySelector(".page");
  if (!scroller) return;
  const rows = () => [...scroller.querySelectorAll("[data-key]")];
  const top = (row) => row.getBoundingClientRect().top;
  const { key, offset, scrolled = 0 } = history.state ?? {};
  const anchor = scrolled > 0 && rows().find((row) => row.dataset.key === key);
  scroller.scrollTop = anchor ? scroller.scrollTop + top(anchor) - offset : scrolled;

  const here = () => location.hash.split("?")[0];
  const page = here();
  function save() {
    if (signal.aborted || here() !== page) return;
    const first = rows().find((row) => top(row) >= 0);
    const place = { key: first?.dataset.key, offset: first && top(first), scrolled: scroller.scrollTop };
    history.replaceState({ ...place, rows: rows().length }, "");
  }
  let timer;
  scroller.addEventListener("scroll", () => {
    clearTimeout(timer);
    timer = setTimeout(save, 300);
  });
  addEventListener("click", save, { capture: true, signal });
}

/** Return how many rows the page's list had when the user left it. */
export const rowsShownBefore = () => history.state?.rows ?? 0;
