// Images and downloads from the API. They need the Authorization header, so they are fetched as blobs. They are never
// opened as pages of this origin.

import { request } from "./api.js";
import { h } from "./dom.js";

/** Return an element that shows the image at `address`. It uses `img`, in which an SVG cannot run or load anything. */
export function picture(address, alt) {
  const figure = h("div.picture");
  request(address)
    .then((response) => response.blob())
    .then((blob) => figure.append(zoomable(h("img", { src: lend(blob), alt }))))
    .catch((error) => figure.append(h("p.problem", error.message)));
  return figure;
}

/** Wrap an image in a button that switches it between fitting the page and its full size. */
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

/** Return an object URL for the blob, which is revoked after a minute. */
export function lend(blob) {
  const url = URL.createObjectURL(blob);
  setTimeout(() => URL.revokeObjectURL(url), 60_000);
  return url;
}
