// Find out who is here, then show them the console or the sign-in form.

import { api } from "./lib/api.js";
import { h, on } from "./lib/dom.js";
import { t } from "./lib/i18n.js";
import { clearNotices } from "./lib/notices.js";
import { finishSignIn, tokenWorks } from "./lib/oidc.js";
import { session } from "./lib/session.js";
import { openShell } from "./shell.js";
import { signInView } from "./views/sign-in.js";

const app = document.getElementById("app");
let showing = new AbortController();

async function start(problem) {
  showing.abort();
  const { signal } = (showing = new AbortController());
  clearNotices();
  const signIn = await api.get("console/sign-in");
  try {
    await finishSignIn(signIn.oidc);
    if (session.token || !signIn.required) {
      const [me, team] = await Promise.all([api.get("me"), api.get("team")]);
      if (signal.aborted) return; // The form was sent twice.
      if (me.role !== "service") {
        tokenWorks();
        if (!session.isFor(me)) return;
        on("signed-out", () => start(t("Your sign-in has ended. Sign in again.")).catch(stranded), signal);
        return openShell(app, { me, team, signal });
      }
      session.end();
      problem = t("That key is for a service. Use a user’s or an admin’s key.");
    }
  } catch (error) {
    if (!signIn.required || (session.token && error.status !== 401)) throw error;
    problem = error.message;
  }
  document.title = "Deskhand";
  app.replaceChildren(signInView(signIn, problem, () => start().catch(stranded)));
  app.querySelector("[autofocus]").focus();
}

function stranded(error) {
  const again = h("button.button", { onclick: () => location.reload() }, t("Try again"));
  app.replaceChildren(h("main.gate", h("div.gate-card", h("h1", "Deskhand"), h("p.problem", error.message), again)));
}

// The browser may bring the page back as it was before somebody signed in or out.
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
if (!session.leaving) start().catch(stranded);
