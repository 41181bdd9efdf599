// Keeps the desk's and the phones' pages fresh, and sends their forms, without losing focus or half-typed input.
// <body data-poll="URL" data-version="V">: the URL answers with the version that the page should have.
(() => {
  const pause = () => (document.body.dataset.pause ?? 0.7) * 1000;
  const PATIENCE = (document.body.dataset.patience ?? 180) * 1000; // the desk may be publishing; a phone must know soon
  const root = document.documentElement;
  root.classList.add("js");
  let turn = 0; // rises with each form that is sent, so that a page asked for earlier can't replace its answer
  let sending = Promise.resolve();
  let drawnAt = Date.now();
  let sent = null; // the form whose answer is being drawn; with none, it is a poll's
  const unsent = new Set();

  const isField = (node) => node.matches("input:not([type=hidden]), textarea, select");
  const isTouched = (field) => field.options
    ? field.dataset.touched === ""
    : /checkbox|radio/.test(field.type) ? field.checked !== field.defaultChecked : field.value !== field.defaultValue;
  const isInUse = (form) => [...form.querySelectorAll("input, textarea, select")].some((f) => isField(f) && isTouched(f));
  const idOf = (node) => node.getAttribute?.("id") ?? ""; // a form's field may be called "id"

  function morph(old, next) {
    if (old.nodeType !== Node.ELEMENT_NODE) {
      if (old.nodeValue !== next.nodeValue) old.nodeValue = next.nodeValue;
      return;
    }
    if (old.matches(sent ? "[data-keep]" : "[data-keep], [data-sticky], [data-refused]") || old.isEqualNode(next)) return;
    if (!sent && old.matches("form") && isInUse(old)) return;
    // A half-filled form must still say which state it was drawn from, or it would overwrite what it never showed.
    if (old.matches("input[type=hidden]:not([name=csrf])") && old.form && old.form !== sent && isInUse(old.form)) return;
    if (old.matches("select") && isTouched(old)) return;
    const stays = (name) => name === "open" && old.matches("details, dialog");
    for (const { name } of [...old.attributes]) if (!next.hasAttribute(name) && !stays(name)) old.removeAttribute(name);
    const staysShut = old.closedByHand && !next.querySelector(":scope > summary[hidden]");
    for (const { name, value } of next.attributes) {
      if (old.getAttribute(name) !== value && !(stays(name) && staysShut)) old.setAttribute(name, value);
    }
    morphChildren(old, next);
  }

  function morphChildren(old, next) {
    const wanted = new Set([...next.children].map(idOf));
    for (const child of [...old.children]) if (idOf(child) && !wanted.has(idOf(child))) leave(child);
    const named = new Map([...old.children].map((child) => [idOf(child), child]));
    let at = old.firstChild;
    for (const child of [...next.childNodes]) {
      while (at && idOf(at) && !wanted.has(idOf(at))) at = at.nextSibling;
      const twin = idOf(child) ? named.get(idOf(child)) : at && !idOf(at) ? at : null;
      if (twin?.nodeName !== child.nodeName) {
        old.insertBefore(child, at);
        continue;
      }
      // Moving an element would take its focus, so what stands before it moves instead.
      while (at && at !== twin) {
        const after = at.nextSibling;
        at.remove();
        at = after;
      }
      if (at) at = at.nextSibling;
      else old.append(twin);
      morph(twin, child);
    }
    while (at) {
      const after = at.nextSibling;
      leave(at);
      at = after;
    }
  }

  const leave = (node) => (!sent && node.matches?.("[data-sticky]")) || node.remove();

  const parse = async (response) => new DOMParser().parseFromString(await response.text(), "text/html");
  const dress = (page) => [...page.querySelectorAll("link[rel=stylesheet][href*='/_c8/'], script[src*='/_c8/']")].map((e) => e.outerHTML).join();

  function draw(page, form = null, ok = true) {
    sent = form;
    const focused = idOf(document.activeElement);
    morph(document.body, page.body);
    document.title = page.title;
    if (focused && document.activeElement === document.body) document.getElementById(focused)?.focus({ preventScroll: true });
    drawnAt = Date.now();
    tick();
    document.dispatchEvent(new CustomEvent("c8:content", { detail: { form: form && idOf(form), ok } }));
  }

  async function look() {
    const [{ poll, version }, asked] = [document.body.dataset, turn];
    if (!poll || document.hidden || unsent.size) return;
    let isGone = false;
    try {
      const answer = await fetch(poll, { signal: AbortSignal.timeout?.(8000) });
      if ([403, 404].includes(answer.status)) return location.reload();
      isGone = !answer.ok;
      if (answer.ok && (await answer.text()) !== version) {
        const response = await fetch(location.href, { headers: { "X-Fresh": "poll" }, signal: AbortSignal.timeout?.(PATIENCE) });
        const page = await parse(response);
        if (asked !== turn) return;
        if (response.redirected && new URL(response.url).pathname !== location.pathname) return location.assign(response.url);
        if (response.ok && dress(page) !== dress(document)) return location.reload();
        if (response.ok) draw(page);
      }
    } catch {
      isGone = true;
    }
    root.classList.toggle("offline", isGone);
    document.getElementById("offline")?.toggleAttribute("hidden", !isGone);
  }

  // After a refusal the fields keep what was typed, and the answer's stamp replaces the form's own.
  function clear(form, isDone) {
    if (isDone) HTMLFormElement.prototype.reset.call(form);
    for (const list of form.querySelectorAll("select")) delete list.dataset.touched;
  }

  async function send(form, address, body) {
    try {
      const response = await fetch(address, { method: "POST", body, signal: AbortSignal.timeout?.(PATIENCE) });
      if (!response.headers.get("Content-Type")?.includes("html")) return sayNotSent(await response.text());
      const page = await parse(response);
      if (page.querySelector("[data-error]")) return sayNotSent(page.querySelector("[role=alert]").textContent);
      const isElsewhere = response.redirected && new URL(response.url).pathname !== location.pathname;
      sayNotSent(null);
      if (response.redirected && dress(page) !== dress(document)) return location.assign(response.url);
      if (!form.hasAttribute("data-clears")) clear(form, response.ok);
      if (response.redirected) history[isElsewhere ? "pushState" : "replaceState"](null, "", response.url);
      if (isElsewhere) document.body.replaceChildren();
      draw(page, form, response.ok);
      if (isElsewhere) scrollTo(0, 0);
      if (isElsewhere || !response.ok) document.querySelector("[aria-invalid=true], [autofocus]")?.focus();
      document.dispatchEvent(new CustomEvent("c8:sent", { detail: { form, ok: response.ok } }));
    } catch {
      sayNotSent("");
    }
  }

  // With no reason, the page's own words stand.
  function sayNotSent(reason) {
    const note = document.getElementById("not-sent");
    if (!note) return reason === null || alert(reason || "That was not sent. Try again.");
    note.dataset.usual ??= note.textContent;
    note.textContent = reason || note.dataset.usual;
    note.toggleAttribute("data-keep", reason !== null);
    note.hidden = reason === null;
  }

  document.addEventListener("submit", (event) => {
    const { target: form, submitter } = event;
    if (event.defaultPrevented || submitter === undefined || !form.matches("[method=post]:not([data-plain])")) return;
    event.preventDefault();
    const data = new FormData(form);
    if (submitter?.name) data.append(submitter.name, submitter.value); // older Safari ignores FormData's second argument
    const body = form.getAttribute("enctype") ? data : new URLSearchParams(data);
    const address = submitter?.getAttribute("formaction") ?? form.getAttribute("action") ?? location.href;
    const what = `${address} ${new URLSearchParams(data)}`;
    if (unsent.has(what)) return; // a double tap
    unsent.add(what);
    turn++;
    form.setAttribute("aria-busy", "true");
    sending = sending.then(() => send(form, address, body)).then(() => {
      unsent.delete(what);
      form.removeAttribute("aria-busy");
    });
  });
  document.addEventListener("change", ({ target }) => target.options && (target.dataset.touched = ""));
  document.addEventListener("toggle", ({ target }) => (target.closedByHand = !target.open), true);
  const loadedAs = () => location.pathname + location.search;
  let shownAs = loadedAs();
  document.addEventListener("c8:content", () => (shownAs = loadedAs()));
  addEventListener("popstate", () => shownAs !== loadedAs() && location.reload());

  // The page says how many seconds were left when it was drawn, so this device's own time of day plays no part.
  function tick() {
    for (const clock of document.querySelectorAll("[data-left]")) {
      const passed = "running" in clock.dataset ? (Date.now() - drawnAt) / 1000 : 0;
      const left = Math.max(0, Math.ceil(clock.dataset.left - passed));
      const text = left ? `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}` : "Time";
      if (clock.textContent !== text) clock.textContent = text;
      clock.classList.toggle("over", !left);
    }
  }

  setInterval(tick, 250);
  const keepLooking = () => look().finally(() => setTimeout(keepLooking, pause()));
  setTimeout(keepLooking, pause());
})();
