// Sends the forms of the desk and the phones without leaving the page, one after another, and draws each answer.
//
//   data-plain    on a form: the browser sends it in its usual way
//   data-clears   on a form: its own script empties and fills its fields
//   data-asks     on a button: the question that it asks first
//   data-repeats  around buttons that may be pressed several times in quick succession
//
//   data-steady   around cards with buttons: each keeps its place while the mouse is over them, and new ones come last
//                 (with "upwards", at the foot of the screen, they come on top)
//
// After every send, `document` gets c8:sent with the form, its data, whether it was accepted (ok) and whether c8site
// answered at all. c8.send(form, data) sends such data again.
(() => {
  const onTheirWay = new Set();
  let sending = Promise.resolve();

  // Resolves to whether the form was accepted. If no page comes in answer, the form stays as it was typed.
  async function send(form, address, body) {
    const response = await c8.ask(address, c8.patience(), { method: "POST", body });
    if (!response.headers.get("Content-Type")?.includes("html")) return sayNotSent(await response.text());
    const page = await c8.parse(response);
    if (page.querySelector("[data-error]")) return sayNotSent(page.querySelector("[role=alert]").textContent);
    sayNotSent(null);
    if (response.redirected && c8.needsReload(page)) {
      location.assign(response.url);
      return response.ok;
    }
    // After a refusal the fields keep what was typed, and the answer's stamp replaces the form's own.
    if (!form.hasAttribute("data-clears")) {
      if (response.ok) HTMLFormElement.prototype.reset.call(form);
      for (const list of form.querySelectorAll("select")) delete list.dataset.touched;
    }
    const isElsewhere = response.redirected && new URL(response.url).pathname !== location.pathname;
    if (response.redirected) history[isElsewhere ? "pushState" : "replaceState"](null, "", response.url);
    if (isElsewhere) document.body.replaceChildren();
    c8.draw(page, { form, ok: response.ok });
    if (isElsewhere) scrollTo(0, 0);
    // Someone who types one slip or name after another may be in the middle of the next.
    if (isElsewhere || !(response.ok || form.hasAttribute("data-clears"))) document.querySelector("[aria-invalid=true], [autofocus]")?.focus();
    return response.ok;
  }

  // Null takes the note away. With an empty reason, the page's own words stand.
  function sayNotSent(reason) {
    const note = document.getElementById("not-sent");
    note.dataset.usual ??= note.textContent;
    note.textContent = reason || note.dataset.usual;
    note.toggleAttribute("data-keep", reason !== null);
    note.hidden = reason === null;
    return false;
  }

  document.addEventListener("submit", (event) => {
    const { target: form, submitter } = event;
    if (event.defaultPrevented || submitter === undefined || !form.matches("[method=post]:not([data-plain])")) return;
    event.preventDefault();
    if (submitter?.dataset.asks && !confirm(submitter.dataset.asks)) return;
    const data = new FormData(form);
    if (submitter?.name) data.append(submitter.name, submitter.value); // older Safari ignores FormData's second argument
    c8.send(form, data, submitter);
  });

  c8.send = (form, data, submitter) => {
    const body = form.getAttribute("enctype") ? data : new URLSearchParams(data);
    const address = submitter?.getAttribute("formaction") ?? form.getAttribute("action") ?? location.href;
    const what = `${address} ${new URLSearchParams(data)}`;
    if (onTheirWay.has(what) && !submitter?.closest("[data-repeats]")) return;
    onTheirWay.add(what);
    c8.forms.sent++;
    form.setAttribute("aria-busy", "true");
    sending = sending.then(() => send(form, address, body)).catch(() => void sayNotSent("")).then((ok) => {
      onTheirWay.delete(what);
      c8.forms.answered++;
      form.removeAttribute("aria-busy");
      document.dispatchEvent(new CustomEvent("c8:sent", { detail: { form, data, ok: Boolean(ok), answered: ok !== undefined } }));
    });
  };

  // Whether a search finds an element by its data-words: each typed word is in one of them, whatever its punctuation.
  c8.isFound = (typed, element) => {
    const letters = (text) => c8.fold(text).replace(/[^\p{L}\p{N}]/gu, "");
    const names = element.dataset.words.split("|").map(letters);
    return names.some((name) => typed.split(/[\s-]/).every((word) => name.includes(letters(word))));
  };

  const address = () => location.pathname + location.search;
  let shownAt = address();
  document.addEventListener("c8:content", () => (shownAt = address()));
  addEventListener("popstate", () => shownAt !== address() && location.reload());

  // Nothing that records a fact may move under the pointer. Three things see to that: cards keep their places, the page
  // scrolls to keep a button under the mouse, and a button that has moved all the same takes no click for a moment.
  let mouse, lastClick; // points on the screen
  const covers = (box, point, margin = 0) => Boolean(point)
    && Math.abs(point.x - box.x - box.width / 2) <= box.width / 2 + margin
    && Math.abs(point.y - box.y - box.height / 2) <= box.height / 2 + margin;

  const slots = new Map(); // by a list's id: the heights of its rows, by the ids of the cards that are or were in them
  function placeCards(keepGaps) {
    const lists = [...document.querySelectorAll("[data-steady]")];
    for (const id of slots.keys()) if (!lists.some((list) => list.id === id)) slots.delete(id);
    for (const list of lists) {
      const cards = new Map([...list.children].map((card) => [card.getAttribute("id"), card]));
      const rows = new Map([...(slots.get(list.id) ?? [])].filter(([id]) => keepGaps || cards.has(id)));
      for (const id of cards.keys()) rows.set(id, keepGaps ? rows.get(id) ?? 0 : 0);
      const fromTop = list.dataset.steady === "upwards" ? [...rows.keys()].reverse() : [...rows.keys()];
      fromTop.forEach((id, row) => cards.get(id)?.style.setProperty("grid-row", row + 1));
      list.style.gridTemplateRows = fromTop.map((id) => `minmax(${rows.get(id)}px, max-content)`).join(" ");
      const heights = getComputedStyle(list).gridTemplateRows.split(" ").map(parseFloat);
      slots.set(list.id, new Map([...rows.keys()].map((id) => [id, heights[fromTop.indexOf(id)]])));
    }
  }
  const isOverCards = () => [...document.querySelectorAll("[data-steady]")].some((list) => covers(list.getBoundingClientRect(), mouse, 8));

  const HOLD = 500; // milliseconds
  const heldUntil = new WeakMap();
  const isHeld = (button) => heldUntil.get(button) > performance.now();
  const meaning = (button) => [button.form?.getAttribute("id"), button.name, button.value, button.textContent].join("\n");
  const buttons = () => [...document.querySelectorAll("form[method=post] button")]
    .filter((button) => button.checkVisibility?.({ contentVisibilityAuto: true }) ?? true)
    .map((button) => [button, { box: button.getBoundingClientRect(), meaning: meaning(button) }])
    .filter(([, { box }]) => box.height && box.bottom > 0 && box.top < innerHeight);
  let before, intruder; // `intruder` has taken another button's place under a mouse that has not moved since

  // After the answer to one's own form, only the button under the last click is held.
  function holdWhatMoved(isAnswer) {
    const [aimedAt, was] = (!isAnswer && [...before].find(([, { box }]) => covers(box, mouse))) || [];
    if (aimedAt?.isConnected) {
      const [start, drift] = [scrollY, () => aimedAt.getBoundingClientRect().y - was.box.y];
      scrollBy(0, drift());
      if (Math.abs(drift()) > 2) scrollTo(scrollX, start);
    }
    for (const [button, { box, meaning }] of buttons()) {
      const old = before.get(button);
      const isStill = old?.meaning === meaning && Math.hypot(old.box.x - box.x, old.box.y - box.y) < 8;
      if (was && meaning !== was.meaning && covers(box, mouse)) intruder = button;
      if (!isStill && (!isAnswer || covers(box, lastClick, 16)) && !button.closest("[data-repeats]")) heldUntil.set(button, performance.now() + HOLD);
      if (!isHeld(button)) continue;
      button.setAttribute("aria-disabled", "true");
      setTimeout(() => isHeld(button) || button.removeAttribute("aria-disabled"), HOLD + 20);
    }
  }

  let wasOverCards = false;
  document.addEventListener("c8:drawing", ({ detail }) => {
    before = new Map(buttons());
    wasOverCards = isOverCards();
    if (lastClick) lastClick.isRedrawn = true;
    queueMicrotask(() => holdWhatMoved(Boolean(detail.form))); // once the page's other scripts have had their say
  });
  c8.onContent(() => placeCards(wasOverCards));
  document.addEventListener("pointermove", ({ pointerType, clientX: x, clientY: y }) => {
    if (pointerType !== "mouse" || (x === mouse?.x && y === mouse.y)) return;
    [mouse, intruder] = [{ x, y }, null];
    if (wasOverCards && !isOverCards()) placeCards((wasOverCards = false));
  });

  // The second click of a double one presses no button, nor anything else that has come since the first.
  document.addEventListener("click", (event) => {
    if (!event.detail || event.target.closest("[data-repeats]")) return; // the keyboard's clicks have no count
    const button = event.target.closest("button");
    if ((button && (isHeld(button) || button === intruder)) || (event.detail > 1 && (button || lastClick?.isRedrawn))) {
      event.preventDefault();
      event.stopPropagation();
      intruder = null;
    } else lastClick = { x: event.clientX, y: event.clientY };
  }, true);
})();
