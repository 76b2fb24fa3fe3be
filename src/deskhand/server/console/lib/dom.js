// Building the page. A string only ever becomes a text node or an attribute's value, so nothing can be markup.

/** `h("a.quiet", {href, onclick}, "Text", child)`. Attributes and children that are null or false are left out. */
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

export function fill(element, ...children) {
  const fragment = new DocumentFragment();
  for (const child of children.flat(Infinity)) if (child || child === 0) fragment.append(child);
  element.replaceChildren(fragment);
  return element;
}

/** A function that refills the element only when its key changes, so that focus and selections survive. */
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

/** Say that something has changed on the server: to this tab, and unless it is `local`, to the others. */
export function emit(name, { local = false } = {}) {
  dispatch(name);
  if (!local) otherTabs.postMessage(name);
}

export const on = (name, listener, signal) => document.addEventListener(`deskhand:${name}`, listener, { signal });

/** Repeat while the tab is in view, and catch up when it comes back. A failure waits for the next round. */
export function every(seconds, action, signal) {
  if (signal.aborted) return;
  const run = () => document.hidden || action()?.catch(() => {});
  const timer = setInterval(run, seconds * 1000);
  document.addEventListener("visibilitychange", run, { signal });
  signal.addEventListener("abort", () => clearInterval(timer));
}
