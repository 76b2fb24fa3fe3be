// The signed-in user's key or token. It lasts as long as the tab, unless the user chose to stay signed in.

const NAME = "deskhand.session";
// The value under this key changes at each sign-out, so that a tab which was suspended at the time still finds out.
const SIGN_OUT = "deskhand.sign-out";
const PERSON = "deskhand.person";
const stored = (storage) => JSON.parse(storage.getItem(NAME));
let held = stored(sessionStorage) ?? stored(localStorage) ?? {};

export const session = {
  isAdmin: false,
  /** Whether the chat is running in the widget. */
  isVisitor: false,
  /** Whether the page is about to reload because the session was erased. Nothing may delay that reload. */
  leaving: false,
  get token() {
    return held.token;
  },
  /** The data that the identity provider needs to issue the next token. A session that uses a key has none. */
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
  /** Sign out in every tab. */
  signOut() {
    localStorage.removeItem(NAME);
    localStorage.setItem(SIGN_OUT, randomId());
    forget();
  },
  /**
   * Record who is using this tab, and return true. If somebody else used it before, erase what they left, reload the
   * page and return false.
   */
  isFor({ realm, id, role }) {
    const [person, before] = [JSON.stringify([realm, id]), sessionStorage.getItem(PERSON)];
    const isNew = before && before !== person;
    if (isNew) forget({ keeping: stored(sessionStorage) });
    sessionStorage.setItem(PERSON, person);
    session.isAdmin = role === "admin";
    return !isNew;
  },
};

/**
 * Erase the screen, the unsent questions and the URL's fragment, and reload the page to clear its memory. `keeping` is
 * a credential to store again afterwards.
 */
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
