// The key or token of whoever has signed in. It lasts as long as the tab, unless they asked to stay signed in.

const NAME = "deskhand.session";
const SIGN_OUT = "deskhand.sign-out"; // It changes at each one, so that a tab which slept through it still finds out.
const PERSON = "deskhand.person";
const stored = (storage) => JSON.parse(storage.getItem(NAME));
let held = stored(sessionStorage) ?? stored(localStorage) ?? {};

export const session = {
  isAdmin: false,
  /** In the widget. */
  isVisitor: false,
  /** The page is about to be thrown away, and nothing may hold it up. */
  leaving: false,
  get token() {
    return held.token;
  },
  /** What the identity provider needs to issue the next token. */
  get renewal() {
    return held.renewal;
  },
  begin(credential, { stay = false } = {}) {
    held = { ...credential, lastSignOut: localStorage.getItem(SIGN_OUT) };
    (stay ? localStorage : sessionStorage).setItem(NAME, JSON.stringify(held));
  },
  end() {
    if (stored(localStorage)?.token === held.token) localStorage.removeItem(NAME);
    sessionStorage.removeItem(NAME);
    held = {};
  },
  /** In every tab. */
  signOut() {
    localStorage.removeItem(NAME);
    localStorage.setItem(SIGN_OUT, randomId());
    forget();
  },
  /** False if somebody else used this tab before. What they left is then dropped, and the page loads again. */
  isFor({ realm, id, role }) {
    const [person, before] = [JSON.stringify([realm, id]), sessionStorage.getItem(PERSON)];
    const isNew = before && before !== person;
    if (isNew) forget({ keeping: stored(sessionStorage) });
    sessionStorage.setItem(PERSON, person);
    session.isAdmin = role === "admin";
    return !isNew;
  },
};

/** The screen, questions that were typed and never sent, the address, and all that is in memory. */
function forget({ keeping } = {}) {
  held = {};
  session.leaving = true;
  sessionStorage.clear();
  if (keeping) sessionStorage.setItem(NAME, JSON.stringify(keeping));
  document.body.replaceChildren();
  history.replaceState(null, "", location.pathname);
  location.reload();
}

function followSignOut() {
  if (held.token && (held.lastSignOut ?? null) !== localStorage.getItem(SIGN_OUT)) forget();
}

followSignOut();
for (const event of ["storage", "pageshow", "visibilitychange"]) addEventListener(event, followSignOut);

export function randomId() {
  return Array.from(crypto.getRandomValues(new Uint8Array(32)), (byte) => byte.toString(16).padStart(2, "0")).join("");
}
