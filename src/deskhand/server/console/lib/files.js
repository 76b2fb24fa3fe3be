// Pictures and downloads. They need the key, so they are fetched, and never opened as pages of this origin.

import { request } from "./api.js";
import { h } from "./dom.js";

/** An SVG in an `img` can run no script and load nothing. */
export function picture(address, alt) {
  const figure = h("div.picture");
  request(address)
    .then((response) => response.blob())
    .then((blob) => figure.append(zoomable(h("img", { src: lend(blob), alt }))))
    .catch((error) => figure.append(h("p.problem", error.message)));
  return figure;
}

/** It fits the page, and a press shows it at full size. */
export function zoomable(content, onZoom) {
  const onclick = () => {
    button.ariaPressed = button.ariaPressed !== "true";
    onZoom?.();
  };
  const button = h("button", { "aria-pressed": "false", onclick }, content);
  return button;
}

export async function download(address) {
  const response = await request(address);
  const name = decodeURIComponent(response.headers.get("Content-Disposition").split("''")[1]);
  h("a", { href: lend(await response.blob()), download: name }).click();
}

export function lend(blob) {
  const url = URL.createObjectURL(blob);
  setTimeout(() => URL.revokeObjectURL(url), 60_000);
  return url;
}
