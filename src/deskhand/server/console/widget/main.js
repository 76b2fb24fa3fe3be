// The entry point of the widget's iframe. It waits for loader.js, on the host page, to send the visitor's token, and
// then loads the chat. Start reading here, then go on to widget/shell.js.

// Replace both storages with in-memory ones. A browser may deny storage to an iframe. Where it allows it, the storage
// is shared with the console and may hold an access key, which the widget must not use.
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
