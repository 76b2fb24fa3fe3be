// Markdown within a line. An image becomes a link: loading it would tell its host what was asked.

import { h } from "./dom.js";

const TARGET = String.raw`(?:[^\s()]|\([^\s()]*\)){1,2000}`;
const PATTERN = new RegExp(
  [
    String.raw`\\(?<escaped>[!-/:-@\[-\x60{-~])`,
    String.raw`(?<ticks>\x60{1,3})(?<code>[^\n]{1,2000}?)\k<ticks>`,
    String.raw` ?\[(?<marker>\d{1,3})\](?!\(https?:)`,
    String.raw`!?\[(?<label>[^\[\]\n]{0,500})\]\((?<target>${TARGET})(?: "[^"\n]*")?\)`,
    String.raw`(?<url>https?://(?:[\w\-.~:/?#@!$&+,;=%]|\([\w\-%]*\))*(?:[\w/=]|\([\w\-%]*\)))`,
    String.raw`\*\*\*(?<both>[^\s*][^*\n]{0,2000})\*\*\*`,
    String.raw`\*\*(?<strong>[^\s*].{0,2000}?)\*\*(?!\*)`,
    String.raw`(?<![\w*])\*(?<em>[^\s*](?:[^*\n]{0,2000}[^\s*])?)\*(?!\w)`,
    String.raw`(?<![\p{L}\p{N}_])_(?<under>[^\s_](?:[^_\n]{0,2000}[^\s_])?)_(?![\p{L}\p{N}_])`,
    String.raw`~~(?<struck>[^~\n]{1,2000})~~`,
    String.raw`\n|<br ?/?>`,
  ].join("|"),
  "gu",
);

export function inline(text, cite) {
  const nodes = [];
  let at = 0;
  for (const found of text.matchAll(PATTERN)) {
    nodes.push(text.slice(at, found.index), node(found, cite));
    at = found.index + found[0].length;
  }
  return [...nodes, text.slice(at)];
}

function node({ 0: written, groups }, cite) {
  const { escaped, code, marker, label, target, url, both, strong, em, under, struck } = groups;
  if (escaped) return escaped;
  if (code) return h("code", code);
  if (marker) return cite?.(Number(marker)) ?? written;
  if (target) return link(target, label.replace(/\*\*|`/g, "") || target) ?? written;
  if (url) return link(url, url);
  if (both) return h("strong", h("em", inline(both, cite)));
  if (strong) return h("strong", inline(strong, cite));
  if (em || under) return h("em", inline(em || under, cite));
  return struck ? h("s", inline(struck, cite)) : h("br");
}

/** Null unless the address is on the web, or is an email's. */
export function link(href, ...label) {
  if (!/^(https?:\/\/|mailto:)/i.test(href)) return null;
  return h("a", { href, title: href, target: "_blank", rel: "noopener noreferrer" }, label);
}
