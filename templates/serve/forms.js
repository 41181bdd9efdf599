// Sends the forms of the desk and the phones without leaving the page, one after another, and draws each answer.
//
//   data-plain    on a form: the browser sends it in its usual way
//   data-clears   on a form: its own script empties and fills its fields
//   data-asks     on a button: the question that it asks first
//   data-repeats  around buttons that may be pressed several times in quick succession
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
})();
