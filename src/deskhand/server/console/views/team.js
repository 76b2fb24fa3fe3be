// The admins' Team page, with the specialists and a diagram of how a question passes through the team.

import { h } from "../lib/dom.js";
import { picture } from "../lib/files.js";
import { t } from "../lib/i18n.js";
import { page } from "./page.js";

export default function teamView({ team }) {
  const member = ({ name, description, kinds }) =>
    h(
      "li",
      h(
        "div.record",
        h(
          "div.row-head",
          h("span.row-title", name),
          h(
            "span.tags",
            kinds.map((kind) => h("span.tag", kind)),
          ),
        ),
        h("p.quiet", description),
      ),
    );
  return page(
    t("Team"),
    t("The supervisor hands each question to specialists, and the validator checks what they write."),
    h("div.diagram", picture("team/diagram", t("Diagram of the team"))),
    h("h2.section", t("Specialists")),
    h("ul.rows", team.specialists.map(member)),
  );
}
