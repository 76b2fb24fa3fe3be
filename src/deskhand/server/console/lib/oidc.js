// Sign-in with an OpenID Connect identity provider, by the authorization code flow with PKCE.

import { t } from "./i18n.js";
import { randomId, session } from "./session.js";

const ATTEMPT = "deskhand.sign-in";
const CHOOSE = "deskhand.choose-account";
const RETURNING = "deskhand.returning";
// Browsers keep at most this many history entries, so beyond it `history.length` stops growing.
const LONGEST_HISTORY = 50;
const redirect_uri = location.origin + location.pathname;
const never = () => new Promise(() => {});
let renewing;
/** Whether the token comes from a silent sign-in, and the server has not accepted it yet. */
let untried = false;

/** Record that the server has accepted the token, so that a silent sign-in may renew it when it expires. */
export const tokenWorks = () => (untried = false);

/**
 * Make the next sign-in ask for an account. The provider may still have a session for the person who has signed out,
 * and must not sign the next person in as them.
 */
export const askWhoNextTime = () => localStorage.setItem(CHOOSE, "yes");

/**
 * Send the browser to the provider to sign in. With `silently`, the provider shows no page, and sends the browser
 * straight back, signed in or not.
 */
export async function beginSignIn(provider, { silently = false } = {}) {
  if (!crypto.subtle) throw new Error(t("Single sign-on needs HTTPS. Open the console at its https:// address."));
  // The provider's first page replaces this new history entry, so `returnToStart` can go back to the one before it.
  if (!silently) history.pushState(null, "");
  const secrets = { state: randomId(), nonce: randomId(), verifier: randomId() };
  const attempt = { ...secrets, hash: location.hash, silently, entries: history.length };
  sessionStorage.setItem(ATTEMPT, JSON.stringify(attempt));
  const digest = await crypto.subtle.digest("SHA-256", new TextEncoder().encode(attempt.verifier));
  const base64 = btoa(String.fromCharCode(...new Uint8Array(digest)));
  const url = new URL(provider.authorization_endpoint);
  const parameters = {
    response_type: "code",
    client_id: provider.client_id,
    scope: provider.scope,
    audience: provider.audience,
    redirect_uri,
    state: attempt.state,
    nonce: attempt.nonce,
    code_challenge: base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", ""),
    code_challenge_method: "S256",
    ...provider.more,
    ...(localStorage.getItem(CHOOSE) && { prompt: provider.prompt_for_account }),
    ...(silently && { prompt: "none" }),
  };
  for (const [name, value] of Object.entries(parameters)) if (value) url.searchParams.set(name, value);
  location.replace(url);
}

/** If the provider has just redirected the browser back here, exchange its authorization code for a token. */
export async function finishSignIn(provider) {
  const reply = new URLSearchParams(location.search);
  if (sessionStorage.getItem(RETURNING)) {
    sessionStorage.removeItem(RETURNING);
    history.pushState(null, ""); // Pushing an entry drops the provider's pages from the forward history.
  }
  if (!provider || !reply.has("state")) return;
  const attempt = JSON.parse(sessionStorage.getItem(ATTEMPT));
  sessionStorage.removeItem(ATTEMPT);
  history.replaceState(null, "", redirect_uri + (attempt?.hash ?? ""));
  const foreign = new Error(t("That sign-in did not start in this tab. Sign in again."));
  if (reply.get("state") !== attempt?.state) {
    if (session.token) return; // This is an old reply, reopened from the browser's history.
    throw foreign;
  }
  if (attempt.silently) session.end();
  if (attempt.silently && reply.has("error")) throw new Error(t("Your sign-in has ended. Sign in again."));
  if (reply.has("error")) throw refusal(Object.fromEntries(reply));
  const grant = { grant_type: "authorization_code", code: reply.get("code"), code_verifier: attempt.verifier };
  const tokens = await exchange(provider, { ...grant, redirect_uri });
  const claims = claimsOf(tokens.id_token); // The claims are not verified here. The server checks the signature.
  if (claims.nonce !== attempt.nonce) throw foreign;
  keep(provider, tokens, { name: claims.name ?? claims.preferred_username });
  untried = attempt.silently;
  localStorage.removeItem(CHOOSE);
  if (!attempt.silently && history.length < LONGEST_HISTORY) await returnToStart(attempt);
}

/**
 * Go back in the history to the entry before the provider's pages. Otherwise the Back button would lead to one of them,
 * which would show an error because its sign-in is over.
 */
function returnToStart({ entries }) {
  sessionStorage.setItem(RETURNING, "yes");
  const left = new Promise((resolve) => addEventListener("popstate", resolve, { once: true }));
  history.go(entries - history.length - 1);
  return left;
}

/**
 * Try to get a new token, and return whether that worked. Concurrent callers share one attempt, since a refresh token
 * may be valid only once. If the provider is down, this throws, and the session is kept for the next try.
 */
export async function renew() {
  if (!session.renewal) return false;
  renewing ??= refresh(session.renewal).finally(() => (renewing = null));
  return renewing;
}

async function refresh({ provider, refresh_token, scope = provider.scope, name }) {
  try {
    const tokens = refresh_token && (await exchange(provider, { grant_type: "refresh_token", refresh_token, scope }));
    if (tokens?.[provider.bearer]) {
      keep(provider, { refresh_token, scope, ...tokens }, { name });
      return true;
    }
  } catch (error) {
    if (!error.final) throw error;
  }
  // There was no refresh token, or it was refused, or the reply lacked the token that the server needs. The provider
  // may still have a session for the user, so try a silent sign-in.
  if (untried) return false; // The last silent sign-in gave a bad token, so another would loop for ever.
  await beginSignIn(provider, { silently: true });
  return never();
}

async function exchange({ token_endpoint, client_id }, grant) {
  const body = new URLSearchParams({ client_id, ...grant });
  const response = await fetch(token_endpoint, { method: "POST", body }).catch(() => {
    throw new Error(t("The identity provider cannot be reached, or does not allow this origin."));
  });
  const tokens = await response.json().catch(() => ({ error: response.status }));
  const final = [400, 401].includes(response.status) && tokens.error !== "temporarily_unavailable";
  if (tokens.error || !response.ok) throw Object.assign(refusal({ error: tokens.detail, ...tokens }), { final });
  return tokens;
}

function keep(provider, tokens, more) {
  // Save the scope that was granted. It may be less than was asked for, and asking a refresh for more may fail.
  const { refresh_token, scope = provider.scope, [provider.bearer]: token } = tokens;
  session.begin({ token, renewal: { provider, refresh_token, scope, ...more } });
}

function claimsOf(token) {
  const payload = atob(token.split(".")[1].replaceAll("-", "+").replaceAll("_", "/"));
  return JSON.parse(new TextDecoder().decode(Uint8Array.from(payload, (byte) => byte.charCodeAt(0))));
}

function refusal({ error, error_description }) {
  return new Error(t("The identity provider refused: {reason}", { reason: error_description ?? error }));
}
