// Keeps every kind of page up to date: the published site, the served site, the projector, the desk and the phones.
//
// A page that c8site serves has an element with data-poll="URL" and data-version="V". That URL answers with the version
// that the page should have, in JSON. A published page has the version on <main>, and asks version.json.
// When the two differ, the page is fetched again and changed in place, which keeps focus, typed text and open folds.
//
//   data-keep     on an element: an update never changes it
//   data-refused  a poll does not change it, because it shows why a form was refused
//   data-sticky   a poll neither changes nor removes it
//   data-about    what an element is about: once that changes, nothing of the old one is kept
//
// Events on `document`: c8:state (a poll's answer), c8:drawing (before an update) and c8:content (after one).
(() => {
  if (window.c8) return; // `serve` adds this script to every page, in case a club's own template lacks it
  const root = document.documentElement;
  root.classList.add("js");
  const byId = (id) => document.getElementById(id);
  const idOf = (node) => node.getAttribute?.("id") ?? ""; // a form's field may be called "id"
  const emit = (name, detail) => document.dispatchEvent(new CustomEvent(`c8:${name}`, { detail }));
  const served = () => document.querySelector("[data-poll]")?.dataset;
  const isWholePage = () => Boolean(document.querySelector("script[data-whole-page]")); // the desk and the phones

  // The library that changes a page in place is fetched when it is first needed, which on most published pages is never.
  const LIBRARY = new URL("vendor/idiomorph-0.8.0.min.js", document.currentScript.src);
  let library;
  const loadLibrary = () => (library ??= new Promise((onload, fail) => {
    const onerror = () => fail((library = null));
    document.head.append(Object.assign(document.createElement("script"), { src: LIBRARY, onload, onerror }));
  }));

  const FIELDS = "input:not([type=hidden]), textarea, select";
  const isTicked = (field) => /checkbox|radio/.test(field.type);
  const isTouched = (field) => field.options
    ? "touched" in field.dataset
    : isTicked(field) ? field.checked !== field.defaultChecked : field.value !== field.defaultValue;
  const isInUse = (form) => [...form.querySelectorAll(FIELDS)].some(isTouched);
  document.addEventListener("change", ({ target }) => target.options && (target.dataset.touched = ""));
  document.addEventListener("toggle", ({ target }) => (target.closedByHand = !target.open), true);

  // Whether `old` may become like `next`. `sent` is the form whose answer this is, or null for a poll.
  function mayChange(old, next, sent) {
    if (old.nodeType !== Node.ELEMENT_NODE || idOf(old) !== idOf(next) || old.dataset.about !== next.dataset.about) return true;
    if (old.matches(sent ? "[data-keep]" : "[data-keep], [data-sticky], [data-refused]") || old.isEqualNode(next)) return false;
    if (old.matches("form")) return Boolean(sent) || !isInUse(old);
    // A half-filled form must still say which state it was drawn from, or it would overwrite what it never showed.
    if (old.matches("input[type=hidden]:not([name=csrf])")) return !old.form || old.form === sent || !isInUse(old.form);
    if (old.matches("details, dialog")) {
      const staysShut = old.closedByHand && !next.querySelector(":scope > summary[hidden]");
      next.toggleAttribute("open", old.open || (next.open && !staysShut));
    } else if (old.matches(FIELDS) && old.name === next.name && (isTouched(old) || old.form?.matches("[data-clears]"))) {
      if (old.options || old.type === "file") return false;
      // The field takes the new page's attributes, and keeps what was typed.
      Object.assign(next, isTicked(old) ? { checked: old.checked } : { defaultValue: next.defaultValue, value: old.value });
    }
    return true;
  }

  // Of the public site only these parts are changed, so that what a club's own scripts have added stays.
  const SITE_PARTS = ["main", "header.top", "footer", "#c8-served"];

  function draw(page, { form = null, ok = true, parts = isWholePage() ? ["body"] : SITE_PARTS } = {}) {
    emit("drawing", { page, form, ok });
    const focused = idOf(document.activeElement);
    const sections = isWholePage() ? [] : [...document.querySelectorAll("main section[id]")];
    const anchor = sections.findLast((section) => section.offsetHeight && section.getBoundingClientRect().top <= 0);
    const top = anchor?.getBoundingClientRect().top;
    const callbacks = {
      beforeNodeMorphed: (old, next) => mayChange(old, next, form),
      beforeNodeRemoved: (old) => Boolean(form) || !old.matches?.("[data-sticky]"),
    };
    for (const part of parts) {
      const [old, next] = [document.querySelector(part), page.querySelector(part)];
      if (old && next) Idiomorph.morph(old, next, { callbacks, restoreFocus: false });
    }
    if (parts.includes("main") || parts.includes("body")) document.title = page.title;
    if (focused && document.activeElement === document.body) byId(focused)?.focus({ preventScroll: true });
    tick();
    emit("content", { form: form && idOf(form), ok });
    if (anchor?.isConnected) scrollBy(0, anchor.getBoundingClientRect().top - top);
  }

  // A page that needs other style sheets or scripts can't be changed in place.
  const assetsOf = (page) => [...page.querySelectorAll(isWholePage() ? "link[href*='/_c8/'], script[src*='/_c8/']" : "link[rel=stylesheet], script[src], style")]
    .map((each) => each.getAttribute("href") ?? each.getAttribute("src") ?? each.textContent).join();
  const ownAssets = assetsOf(document);

  // How far the server's time of day is ahead of this device's. A slow answer makes it seem less, so that is ignored.
  let serverAhead;
  async function ask(address, seconds, options) {
    const asked = Date.now();
    const response = await fetch(address, { cache: "no-store", signal: AbortSignal.timeout?.(seconds * 1000), ...options });
    const ahead = parseFloat(response.headers.get("X-Time")) * 1000 - Date.now();
    const isBetter = ahead > (serverAhead ?? -Infinity) + 200 || (ahead < serverAhead - 1200 && Date.now() - asked < 1000);
    if (isBetter) serverAhead = ahead;
    // WebKit hides a redirect that a service worker answers with, so the web page's desk names each page's address.
    const url = response.headers.get("X-Address");
    if (url && (options?.method === "POST" || url !== new URL(address, location.href).href.split("#")[0])) {
      Object.defineProperties(response, { redirected: { value: true }, url: { value: url } });
    }
    return response;
  }

  function tick() {
    for (const clock of document.querySelectorAll("[data-left]")) {
      const left = c8.secondsLeft({ ...clock.dataset, running: "running" in clock.dataset });
      if (clock.textContent !== c8.clockText(left)) clock.textContent = c8.clockText(left);
      clock.classList.toggle("over", left <= 0);
    }
  }

  const c8 = (window.c8 = {
    ask,
    draw,
    needsReload: (page) => assetsOf(page) !== ownAssets,
    patience: () => document.body.dataset.patience ?? 180, // seconds: the desk may be publishing
    // While forms are on their way there is no poll, and a poll that began before one was sent draws nothing.
    forms: { sent: 0, answered: 0 },

    async parse(response) {
      const [text] = await Promise.all([response.text(), loadLibrary()]);
      return new DOMParser().parseFromString(text, "text/html");
    },

    // Runs now, and again after each update.
    onContent(setUp) {
      setUp();
      document.addEventListener("c8:content", setUp);
    },

    // `left` seconds were left at the server's time `at`.
    secondsLeft({ left, at, running }) {
      serverAhead ??= at * 1000 - Date.now();
      return Math.ceil(left - (running ? Math.max(0, (Date.now() + serverAhead) / 1000 - at) : 0));
    },
    clockText: (seconds) => (seconds > 0 ? `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}` : "Time"),

    // Text as a search compares it. The server lists each spelling of a name, so no table of letters is needed here.
    fold: (text) => text.normalize("NFKD").toLowerCase().replace(/\p{M}/gu, "").replaceAll("’", "'"),
    // Storage can be switched off or full. The page then just forgets.
    recall(key) {
      try { return JSON.parse(localStorage.getItem(`c8:${key}`)); } catch { return null; }
    },
    keep(key, value) {
      try { localStorage.setItem(`c8:${key}`, JSON.stringify(value)); } catch { /* see above */ }
    },
  });

  // `sent` is the number of forms that had been sent when the poll began.
  async function update(version, sent) {
    // The query gets past the cache of a published site's host.
    const response = await ask(isWholePage() ? location.href : `${location.pathname}?v=${version}`, c8.patience());
    const page = await c8.parse(response);
    if (sent !== c8.forms.sent) return;
    if (!served()) return response.ok && draw(page);
    if (response.redirected && new URL(response.url).pathname !== location.pathname) return location.assign(response.url);
    if (!response.ok && isWholePage()) return;
    if (response.status >= 500) return draw(page, { parts: ["#c8-served"] }); // the last good page stays, with a notice
    if (c8.needsReload(page) || !response.ok || !page.querySelector("main")) return location.reload();
    draw(page);
  }

  async function poll() {
    const own = served() ?? document.querySelector("main")?.dataset ?? {};
    const isLive = own.poll || (own.version && own.status !== "finished" && location.protocol.startsWith("http"));
    if (!isLive || (document.hidden && !("background" in own)) || c8.forms.sent > c8.forms.answered) return;
    const { sent } = c8.forms;
    const answer = await ask(own.poll ?? `version.json?t=${Date.now()}`, 8);
    if (own.poll && [403, 404].includes(answer.status)) return location.reload(); // which says what has happened
    if (!answer.ok) throw new Error(answer.statusText);
    const state = await answer.json();
    emit("state", state);
    if (state.version !== own.version) await update(state.version, sent);
  }

  let timer, isPolling, misses = 0;
  async function keepPolling() {
    if (isPolling) return;
    isPolling = true;
    clearTimeout(timer);
    misses = await poll().then(() => 0, () => misses + 1);
    root.classList.toggle("offline", misses > 1); // one lost answer is usual on a crowded network
    byId("offline")?.toggleAttribute("hidden", misses < 2);
    isPolling = false;
    timer = setTimeout(keepPolling, 1000 * (served() ? served().pause ?? 0.7 : 15));
  }
  addEventListener("pageshow", keepPolling);
  document.addEventListener("DOMContentLoaded", keepPolling);
  document.addEventListener("visibilitychange", keepPolling);
  if (isWholePage()) setInterval(tick, 250);

  // The clipboard API is missing on a plain-HTTP address, so the old way stands behind it.
  async function copy(text, button) {
    const label = (button.dataset.label ??= button.textContent);
    try {
      await navigator.clipboard.writeText(text);
    } catch {
      const area = document.body.appendChild(Object.assign(document.createElement("textarea"), { value: text }));
      area.select();
      document.execCommand("copy");
      area.remove();
    }
    button.textContent = "Copied";
    setTimeout(() => (button.textContent = label), 2000);
  }

  document.addEventListener("click", ({ target }) => {
    if (target.matches("[data-copy]")) copy(byId(target.dataset.copy).value, target);
    if (target.matches("[data-print]")) print();
  });
})();
