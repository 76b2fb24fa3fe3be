// The console's entry point. It finds out who is signed in, then shows the console or the sign-in form.
//
// Start reading here, then go on to shell.js, which chooses a view for each URL. views/ has the pages, chat/ has the
// parts of a conversation, and lib/ has what they share, such as `h` in lib/dom.js, which builds elements. widget/ puts
// the same chat on other websites. The files are plain ES modules, with no build step.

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

/** Show the console, or else the sign-in form with `problem` as its error message. */
async function start(problem) {
  showing.abort();
  const { signal } = (showing = new AbortController());
  clearNotices();
  const signIn = await api.get("console/sign-in");
  try {
    await finishSignIn(signIn.oidc);
    if (session.token || !signIn.required) {
      const [me, team] = await Promise.all([api.get("me"), api.get("team")]);
      if (signal.aborted) return; // A later call has taken over, as when the form is submitted twice.
      if (me.role !== "service") {
        tokenWorks();
        if (!session.isFor(me)) return;
        on("signed-out", () => start(t("Your sign-in has ended. Sign in again.")).catch(stranded), signal);
        return openShell(app, { me, team, memory: signIn.memory, signal });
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

/** Replace the page with an error that kept the console from starting, and a button that reloads it. */
function stranded(error) {
  const again = h("button.button", { onclick: () => location.reload() }, t("Try again"));
  app.replaceChildren(h("main.gate", h("div.gate-card", h("h1", "Deskhand"), h("p.problem", error.message), again)));
}

// The back/forward cache may restore the page as it was before somebody signed in or out, so reload it.
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
if (!session.leaving) start().catch(stranded);
