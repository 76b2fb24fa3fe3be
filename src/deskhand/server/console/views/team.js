// The admins' Team page, with a diagram of the team, its specialists, and the tools that wait for approval.

import { api } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { picture } from "../lib/files.js";
import { t } from "../lib/i18n.js";
import { complain } from "../lib/notices.js";
import { page } from "./page.js";

export default function teamView({ team, signal }) {
  const waiting = h("div"); // It is filled in later, since an MCP server can be slow to list its tools.
  api.get("team/waiting-tools", { signal }).then(({ tools }) => fill(waiting, waitingTools(tools)), complain);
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
    waiting,
  );
}

function waitingTools(tools) {
  return (
    tools.length > 0 && [
      h("h2.section", t("Tools that wait for approval")),
      h("ul.rows", tools.map(waitingTool)),
    ]
  );
}

function waitingTool({ specialist, tool, why, by, read_only, unattended }) {
  const reasons = {
    listed: by ? t("It always waits for the group {by}.", { by }) : t("It always waits for the person who asked."),
    outside_text: t("It may change something, so it waits once a document or another outside text has been read."),
    private_text: t("Its words go to an outside service, so it waits once private text has been read."),
  };
  const line = (label, text) => text && h("p.quiet", label, " ", h("code", text));
  return h(
    "li",
    h(
      "div.record",
      h("div.row-head", h("span.row-title", tool), h("span.tags", h("span.tag", specialist))),
      h("p.quiet", reasons[why]),
      line(t("If it changes nothing, give the specialist:"), read_only),
      line(t("To let it run with nobody asked:"), unattended),
    ),
  );
}
