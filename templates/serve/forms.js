// Sends the forms of the desk and the phones without leaving the page, one after another, and draws each answer.
//
//   data-plain    on a form: the browser sends it in its usual way
//   data-clears   on a form: its own script empties and fills its fields
//   data-asks     on a button: the question that it asks first
//   data-repeats  around buttons that may be pressed several times in quick succession
//
// After every send, `document` gets c8:sent with the form, its data, and whether it was answered and accepted.
(() => {
  const onTheirWay = new Set();
  let sending = Promise.resolve();

  // Resolves to whether the form was accepted, or to null if it got no page in answer. It then stays as it was typed.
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
    if (isElsewhere || !response.ok) document.querySelector("[aria-invalid=true], [autofocus]")?.focus();
    holdWhatMoved(true);
    return response.ok;
  }

  // Null takes the note away. With an empty reason, the page's own words stand.
  function sayNotSent(reason) {
    const note = document.getElementById("not-sent");
    note.dataset.usual ??= note.textContent;
    note.textContent = reason || note.dataset.usual;
    note.toggleAttribute("data-keep", reason !== null);
    note.hidden = reason === null;
    return null;
  }

  document.addEventListener("submit", (event) => {
    const { target: form, submitter } = event;
    if (event.defaultPrevented || submitter === undefined || !form.matches("[method=post]:not([data-plain])")) return;
    event.preventDefault();
    if (submitter?.dataset.asks && !confirm(submitter.dataset.asks)) return;
    const data = new FormData(form);
    if (submitter?.name) data.append(submitter.name, submitter.value); // older Safari ignores FormData's second argument
    const body = form.getAttribute("enctype") ? data : new URLSearchParams(data);
    const address = submitter?.getAttribute("formaction") ?? form.getAttribute("action") ?? location.href;
    const what = `${address} ${new URLSearchParams(data)}`;
    if (onTheirWay.has(what) && !submitter?.closest("[data-repeats]")) return;
    onTheirWay.add(what);
    c8.forms.sent++;
    form.setAttribute("aria-busy", "true");
    sending = sending.then(() => send(form, address, body)).catch(() => sayNotSent("")).then((ok) => {
      onTheirWay.delete(what);
      c8.forms.answered++;
      form.removeAttribute("aria-busy");
      document.dispatchEvent(new CustomEvent("c8:sent", { detail: { form, data, ok: Boolean(ok), answered: ok !== null } }));
    });
  });

  const address = () => location.pathname + location.search;
  let shownAt = address();
  document.addEventListener("c8:content", () => (shownAt = address()));
  addEventListener("popstate", () => shownAt !== address() && location.reload());

  // A button that an update has brought, moved or changed takes no click for a moment: the click was meant for
  // what was there before. After the answer to one's own form, only the button under the last click is held.
  const HOLD = 500; // milliseconds
  const heldUntil = new WeakMap();
  const isHeld = (button) => heldUntil.get(button) > performance.now();
  const meaning = (button) => [button.form?.getAttribute("id"), button.name, button.value, button.textContent].join("\n");
  const buttons = () => [...document.querySelectorAll("form[method=post] button")]
    .map((button) => [button, { box: button.getBoundingClientRect(), meaning: meaning(button) }])
    .filter(([, { box }]) => box.height && box.bottom > 0 && box.top < innerHeight);
  let before, lastClick;

  function holdWhatMoved(onlyUnderClick) {
    for (const [button, { box, meaning }] of buttons()) {
      const old = before.get(button);
      const isStill = old?.meaning === meaning && Math.hypot(old.box.x - box.x, old.box.y - box.y) < 8;
      const isAimedAt = !onlyUnderClick || (lastClick && Math.abs(lastClick.x - box.x - box.width / 2) < box.width / 2 + 16
        && Math.abs(lastClick.y - box.y - box.height / 2) < box.height / 2 + 16);
      if (!isStill && isAimedAt && !button.closest("[data-repeats]")) heldUntil.set(button, performance.now() + HOLD);
      if (!isHeld(button)) continue;
      button.setAttribute("aria-disabled", "true");
      setTimeout(() => isHeld(button) || button.removeAttribute("aria-disabled"), HOLD + 20);
    }
  }

  document.addEventListener("c8:drawing", ({ detail }) => {
    before = new Map(buttons());
    if (lastClick) lastClick.isRedrawn = true;
    if (!detail.form) queueMicrotask(() => holdWhatMoved(false)); // once the page's other scripts have had their say
  });

  // The second click of a double one presses no button, nor anything else that has come since the first.
  document.addEventListener("click", (event) => {
    if (!event.detail || event.target.closest("[data-repeats]")) return; // the keyboard's clicks have no count
    const button = event.target.closest("button");
    if ((button && isHeld(button)) || (event.detail > 1 && (button || lastClick?.isRedrawn))) {
      event.preventDefault();
      event.stopPropagation();
    } else lastClick = { x: event.clientX, y: event.clientY };
  }, true);
})();
