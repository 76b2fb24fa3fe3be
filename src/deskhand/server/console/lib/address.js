// What a page keeps in the browser's history: its filters in the address, and the reader's place beside it.

/** `#/name/argument?query` */
export function address() {
  const [, route, query] = /^#?\/?([^?]*)\??(.*)$/s.exec(location.hash);
  const [name, argument] = route.split("/").map(decodeURIComponent);
  return { name, argument, query: Object.fromEntries(new URLSearchParams(query)) };
}

/** Empty values are left out. */
export function queryOf(values) {
  const text = new URLSearchParams(Object.entries(values).filter(([, value]) => value)).toString();
  return text && `?${text}`;
}

export function setQuery(values) {
  history.replaceState(null, "", location.hash.split("?")[0] + queryOf(values));
}

/** The row at the top of the view is remembered, and not the distance, since rows may be added above it. */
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

/** How many rows the list had when the reader left it. */
export const rowsShownBefore = () => history.state?.rows ?? 0;
