// The widget's entry point, which a website loads as /widget.js. It draws a button that opens the chat in an iframe.
// For the iframe, start reading at widget/main.js.

(() => {
  if (window.Deskhand) return;
  const { src, dataset } = document.currentScript;
  const server = new URL(".", src);
  const WORDS = {
    en: { open: "Open the chat", unread: "New message", close: "Close", failed: "The chat is not available just now." },
    vi: { open: "Mở trò chuyện", unread: "Tin nhắn mới", close: "Đóng", failed: "Hiện chưa thể trò chuyện." },
    zh: { open: "打开对话", unread: "新消息", close: "关闭", failed: "目前无法对话。" },
  };
  const STYLE = `
    :host { all: initial !important; }
    * { box-sizing: border-box; font: 15px/1.5 system-ui, sans-serif; }
    button { cursor: pointer; }
    .launcher { position: fixed; z-index: 2147483000; inset: auto 20px 20px auto; width: 56px; height: 56px; padding: 14px;
      border: 0; border-radius: 50%; background: var(--deskhand-color, #17695c); box-shadow: 0 4px 14px #0004; }
    .launcher:focus-visible { outline: 2px solid #fff; box-shadow: 0 0 0 5px #111; }
    .launcher.unread::after { content: ""; position: absolute; inset: 0 0 auto auto; width: 12px; height: 12px;
      border: 2px solid #fff; border-radius: 50%; background: #d92d20; }
    svg { display: block; fill: none; stroke: #fff; stroke-width: 1.8; stroke-linejoin: round; }
    dialog { position: fixed; z-index: 2147483001; inset: auto 20px 88px auto; width: 400px; height: 620px; margin: 0;
      max-width: calc(100% - 40px); max-height: calc(100dvh - 108px); padding: 0; overflow: hidden; border: 0;
      border-radius: 16px; background: #fdfcfa; color: #1f2426; box-shadow: 0 0 0 1px #0002, 0 12px 40px #0003; }
    dialog:modal { inset: 0; width: 100%; height: 100dvh; max-width: none; max-height: none; border-radius: 0; }
    dialog div { display: grid; place-content: center; justify-items: center; height: 100%; padding: 24px; }
    iframe { display: block; width: 100%; height: 100%; border: 0; }
    @media print { .launcher, dialog { display: none; } }`;

  const wanted = [dataset.language, document.documentElement.lang, ...navigator.languages];
  const language = wanted.map((tag) => tag?.toLowerCase().split(/[-_]/)[0]).find((code) => code in WORDS) ?? "en";
  const words = WORDS[language];
  const cramped = matchMedia("(max-width: 520px), (max-height: 480px)");
  let identity = dataset.identity || undefined;
  let frame, token, renewed, wantsFocus;

  const make = (tag, properties) => Object.assign(document.createElement(tag), properties);
  const host = make("deskhand-widget", { lang: language });
  const launcher = make("button", { className: "launcher", onclick: () => (panel.open ? close() : open()) });
  const panel = make("dialog", { ariaLabel: dataset.title ?? words.open, onclose: show });

  /** Store `value`, if given, and return the stored one. Without storage, a conversation ends with the page. */
  function kept(storage, name, value) {
    try {
      if (value !== undefined) window[storage].setItem(`deskhand ${server} ${name}`, value);
      return window[storage].getItem(`deskhand ${server} ${name}`);
    } catch {
      return value;
    }
  }

  /** Fetch a token. A customer's token is never stored, so it is gone once the site stops identifying them. */
  async function newToken() {
    const options = { method: "POST", headers: { "Content-Type": "application/json" }, credentials: "omit" };
    const reply = await fetch(`${server}visitors`, { ...options, body: JSON.stringify({ identity }) });
    const body = await reply.json();
    if (!reply.ok) throw new Error(body.detail);
    return body.token;
  }

  async function load() {
    const mine = (frame = make("iframe", { title: panel.ariaLabel, allow: "clipboard-write" }));
    panel.replaceChildren();
    try {
      const given = (!identity && kept("localStorage", "token")) || (await newToken());
      if (mine !== frame) return; // The site has called `identify` in the meantime.
      if (!identity) kept("localStorage", "token", given);
      token = given;
      frame.src = `${server}widget`;
      panel.append(frame);
    } catch (error) {
      console.error(`Deskhand: ${error.message} Is ${location.origin} among channels.widget.origins?`);
      if (mine !== frame) return;
      frame = null;
      const notice = panel.appendChild(make("div"));
      notice.append(make("p", { role: "alert", textContent: words.failed }));
      notice.appendChild(make("button", { textContent: words.close, onclick: close })).focus();
    }
  }

  function open({ focus = true } = {}) {
    const before = document.activeElement;
    if (!panel.open) cramped.matches ? panel.showModal() : panel.show();
    if (!focus) before?.focus();
    show();
    wantsFocus = focus;
    if (frame) giveFocus();
    else load();
  }

  function close() {
    panel.close();
    launcher.focus();
  }

  function show({ unread = false } = {}) {
    launcher.classList.toggle("unread", unread);
    launcher.title = launcher.ariaLabel = unread ? `${words.open}: ${words.unread}` : words.open;
    launcher.ariaExpanded = String(panel.open);
    kept("sessionStorage", "open", panel.open ? "yes" : "");
  }

  const tell = (message) => frame.contentWindow?.postMessage(message, server.origin);

  function giveFocus() {
    if (!(wantsFocus && panel.open)) return;
    frame.focus();
    tell({ type: "focus" });
  }

  function hear({ source, origin, data }) {
    if (!frame || source !== frame.contentWindow || origin !== server.origin) return;
    if (data === "ready") tell({ type: "start", token, language, theme: dataset.theme, title: dataset.title });
    if (data === "shown") giveFocus();
    if (data === "close") close();
    if (data === "unread") show({ unread: !panel.open });
    if (data === "refused" && identity) dispatchEvent(new Event("deskhand:expired"));
    if (data === "refused" && !identity && !renewed) {
      renewed = true; // The server no longer knows the token, as after its data was erased.
      kept("localStorage", "token", "");
      load();
    }
  }

  /** Switch to another customer, or to none, on a site where people sign in and out without a page load. */
  function identify(signed) {
    identity = signed || undefined;
    frame = null;
    panel.replaceChildren();
    if (panel.open) open({ focus: false });
  }

  function mount() {
    const [svg, path] = ["svg", "path"].map((tag) => document.createElementNS("http://www.w3.org/2000/svg", tag));
    svg.setAttribute("viewBox", "0 0 24 24");
    path.setAttribute("d", "M6 4h12a3 3 0 0 1 3 3v7a3 3 0 0 1-3 3h-6l-5 4v-4H6a3 3 0 0 1-3-3V7a3 3 0 0 1 3-3z");
    launcher.appendChild(svg).append(path);
    const [root, sheet] = [host.attachShadow({ mode: "open" }), new CSSStyleSheet()];
    sheet.replaceSync(STYLE); // Unlike a <style>, this works under any content security policy.
    root.adoptedStyleSheets = [sheet];
    root.append(launcher, panel);
    document.body.append(host);
    if (kept("sessionStorage", "open") && !cramped.matches) open({ focus: false });
    else show();
  }

  addEventListener("message", hear);
  window.Deskhand = { open: () => open(), close, identify };
  if (document.body) mount();
  else addEventListener("DOMContentLoaded", mount);
})();
