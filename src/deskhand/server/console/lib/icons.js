// The console's line icons, as SVG paths on a 24 by 24 grid.

import { h } from "./dom.js";

const RING = "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18z";
const PATHS = {
  alert: "M12 4 2.8 20h18.4zM12 10v4.5M12 17.3v.1",
  calendar: "M4 6h16v14H4zM4 10.5h16M8.5 3.5v4M15.5 3.5v4",
  check: "M5 12.5l4.5 4.5L19 7.5",
  checked: `${RING}M8 12.3l2.8 2.8 5.2-5.6`,
  clock: `${RING}M12 7.5V12l3 2`,
  clip: "M19.5 11.5 12 19a4.6 4.6 0 0 1-6.5-6.5l8-8a3.1 3.1 0 0 1 4.4 4.4l-7.8 7.8a1.5 1.5 0 0 1-2.2-2.2L15 7.5",
  close: "M6 6l12 12M18 6 6 18",
  code: "M8 7l-5 5 5 5M16 7l5 5-5 5",
  copy: "M9 9h11v11H9zM5.5 15H4V4h11v1.5",
  down: "M7 14V4H3.5v10zM7 14l4 7c2 0 3-1.3 2.6-3.2L13 15h5.5c1.4 0 2.3-1.2 2-2.5L19 5.6C18.8 4.6 18 4 17 4H7",
  download: "M12 4v11M7.5 11l4.5 4.5 4.5-4.5M5 20h14",
  file: "M6 3h8l5 5v13H6zM14 3v5h5M9.5 13h6M9.5 16.5h6",
  gap: `${RING}M9.5 9.5a2.5 2.5 0 1 1 3.8 2.1c-.8.5-1.3 1-1.3 2M12 16.7v.1`,
  inbox: "M3.5 13 6 5h12l2.5 8v6h-17zM3.5 13h5l1 2.5h5l1-2.5h5",
  link: "M14 4h6v6M20 4l-9 9M18 14v6H4V6h6",
  lock: "M6 11h12v9H6zM8.5 11V8a3.5 3.5 0 0 1 7 0v3",
  menu: "M4 7h16M4 12h16M4 17h16",
  minus: `${RING}M8.5 12h7`,
  note: "M6.5 4h11v16.5L12 16.5l-5.5 4z",
  pencil: "M4 20l1-4.5L16.5 4 20 7.5 8.5 19zM14 6.5l3.5 3.5",
  person: "M12 4a4 4 0 1 0 0 8 4 4 0 0 0 0-8zM4.5 20.5c.6-3.6 3.6-5.5 7.5-5.5s6.9 1.9 7.5 5.5",
  plot: "M5 20v-7M12 20V5M19 20V9",
  plus: "M12 5v14M5 12h14",
  search: "M10.5 4a6.5 6.5 0 1 0 0 13 6.5 6.5 0 0 0 0-13zM15.5 15.5 20 20",
  send: "M12 19V5M6 11l6-6 6 6",
  steps: "M4 6h8M8 12h9M14 18h6",
  stop: "M7.5 7.5h9v9h-9z",
  sync: "M4.5 11a7.6 7.6 0 0 1 13.7-3.5M18.5 3.5v4.2h-4.2M19.5 13a7.6 7.6 0 0 1-13.7 3.5M5.5 20.5v-4.2h4.2",
  table: "M4 5h16v14H4zM4 10h16M4 14.5h16M10 5v14",
  team: "M9.5 3.5h5v5h-5zM3.5 15.5h5v5h-5zM15.5 15.5h5v5h-5zM12 8.5V12M6 15.5V12h12v3.5",
  tool: "M13 3 5 13.5h6L10 21l9-11h-6.5z",
  trash: "M4.5 7h15M9.5 7V4h5v3M6.5 7l.8 13h9.4l.8-13",
  up: "M7 10v10H3.5V10zM7 10l4-7c2 0 3 1.3 2.6 3.2L13 9h5.5c1.4 0 2.3 1.2 2 2.5L19 18.4c-.2 1-1 1.6-2 1.6H7",
  upload: "M12 16V5M7.5 9 12 4.5 16.5 9M5 20h14",
  web: `${RING}M3 12h18M12 3c-4.5 5-4.5 13 0 18 4.5-5 4.5-13 0-18`,
};

export function icon(name) {
  const [svg, path] = ["svg", "path"].map((tag) => document.createElementNS("http://www.w3.org/2000/svg", tag));
  svg.setAttribute("viewBox", "0 0 24 24");
  svg.setAttribute("aria-hidden", "true");
  svg.classList.add("icon");
  path.setAttribute("d", PATHS[name]);
  svg.append(path);
  return svg;
}

export function iconButton(name, label, onclick) {
  return h("button.icon-button", { type: "button", "aria-label": label, title: label, onclick }, icon(name));
}
