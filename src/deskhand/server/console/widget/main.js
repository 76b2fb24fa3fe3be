// The widget's frame: wait until the host page has said who is here, then load the chat.

// A browser may deny a frame its storage. Where it does not, what is there is the console's, and may hold a key.
for (const name of ["localStorage", "sessionStorage"]) {
  const items = new Map();
  const getItem = (key) => items.get(key) ?? null;
  const value = { getItem, setItem: items.set.bind(items), removeItem: items.delete.bind(items) };
  Object.defineProperty(window, name, { value });
}

addEventListener("message", async function start({ source, origin, data }) {
  if (source !== parent || data?.type !== "start") return;
  removeEventListener("message", start);
  localStorage.setItem("deskhand.language", data.language);
  document.documentElement.dataset.theme = data.theme ?? "light";
  (await import("./shell.js")).openShell(data, (news) => parent.postMessage(news, origin));
});
parent.postMessage("ready", "*");
