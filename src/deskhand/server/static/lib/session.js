// The key or token of whoever has signed in. It lasts as long as the tab, unless they asked to stay signed in.

const NAME = "deskhand.session";
let held = JSON.parse(sessionStorage.getItem(NAME) ?? localStorage.getItem(NAME)) ?? {};

export const session = {
  get token() {
    return held.token;
  },
  get name() {
    return held.name;
  },
  /** What the identity provider needs to issue the next token. */
  get renewal() {
    return held.renewal;
  },
  begin(credential, { stay = false } = {}) {
    held = credential;
    (stay ? localStorage : sessionStorage).setItem(NAME, JSON.stringify(held));
  },
  end() {
    held = {};
    for (const storage of [sessionStorage, localStorage]) storage.removeItem(NAME);
  },
};

export function randomId() {
  return Array.from(crypto.getRandomValues(new Uint8Array(32)), (byte) => byte.toString(16).padStart(2, "0")).join("");
}
