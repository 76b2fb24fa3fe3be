// Helpers for building elements, for events between views and tabs, and for polling.
// A string only ever becomes a text node or an attribute's value, so no text is parsed as HTML.

/**
 * Create an element, as in `h("a.quiet", {href, onclick}, "Text", child)`. The object of attributes is optional.
 * Attributes and children that are null, undefined or false are left out.
 */
export function h(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  if (classes.length) element.classList.add(...classes);
  const attributes = children[0]?.constructor === Object ? children.shift() : {};
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (value != null && value !== false) element.setAttribute(name, value === true ? "" : value);
  }
  return fill(element, children);
}

/** Replace the element's children, and return it. Arrays are flattened, and falsy children other than 0 are skipped. */
export function fill(element, ...children) {
  const fragment = new DocumentFragment();
  for (const child of children.flat(Infinity)) if (child || child === 0) fragment.append(child);
  element.replaceChildren(fragment);
  return element;
}

/**
 * Return a function `(key, build)` that refills the element with `build()` only when the key has changed, so that the
 * focus and selected text survive a refresh.
 */
export function slot(element) {
  let shown;
  return (key, build) => {
    if (shown !== (shown = JSON.stringify(key))) fill(element, build());
  };
}

export function submitting(action) {
  return (event) => {
    event.preventDefault();
    action(event);
  };
}

const otherTabs = new BroadcastChannel("deskhand");
const dispatch = (name) => document.dispatchEvent(new Event(`deskhand:${name}`));
otherTabs.onmessage = ({ data }) => dispatch(data);

/**
 * Send the event `name` to this tab's `on` listeners and, unless it is `local`, to those of the other tabs. Most events
 * name a list that has changed on the server, such as "threads".
 */
export function emit(name, { local = false } = {}) {
  dispatch(name);
  if (!local) otherTabs.postMessage(name);
}

export const on = (name, listener, signal) => document.addEventListener(`deskhand:${name}`, listener, { signal });

/**
 * Call `action` every `seconds` while the tab is visible, and at once when it becomes visible again. A rejected promise
 * is ignored, since the next call tries again.
 */
export function every(seconds, action, signal) {
  if (signal.aborted) return;
  const run = () => document.hidden || action()?.catch(() => {});
  const timer = setInterval(run, seconds * 1000);
  document.addEventListener("visibilitychange", run, { signal });
  signal.addEventListener("abort", () => clearInterval(timer));
}
