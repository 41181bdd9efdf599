// The desk's own conveniences, such as its search boxes and entry from the keyboard.
// forms.js sends the forms, and live.js keeps the page fresh.
(() => {
  const byId = (id) => document.getElementById(id);

  const nextStep = () => byId("pair-button") ?? byId("go-on");

  function focusOn(field) {
    field?.focus();
    field?.select();
  }

  function find() {
    if (!byId("find")) return;
    const [wanted, onlyOut] = [byId("find").value.trim(), byId("only-out")?.checked];
    let found = 0;
    for (const named of document.querySelectorAll("[data-words]")) {
      const item = named.closest("li, tr");
      const isNumber = /^\d+$/.test(wanted) && item.matches(".table");
      const fits = isNumber ? item.dataset.number === wanted : c8.isFound(wanted, named);
      item.hidden = !fits || Boolean(onlyOut && item.matches(".over"));
      found += !item.hidden;
    }
    byId("none-found").hidden = found > 0;
  }

  // Before the score is typed, say who sits at that table, so that a wrong number is seen.
  function showWhoSits() {
    const [field, who] = [byId("slip-table"), byId("slip-who")];
    if (!field) return;
    const number = parseInt(field.value, 10);
    const card = document.querySelector(`.table[data-number="${number}"]`);
    document.querySelector(".aimed")?.classList.remove("aimed");
    card?.classList.add("aimed");
    who.dataset.usual ??= who.textContent;
    const said = card ? `${card.dataset.names}${card.matches(".over") ? " (has a result)" : ""}` : `There is no table ${number}.`;
    const text = Number.isNaN(number) ? who.dataset.usual : said;
    who.classList.toggle("aimed-at", Boolean(card));
    if (who.textContent !== text) who.textContent = text;
  }

  document.addEventListener("input", ({ target }) => {
    if (target.closest("#finder")) find();
    if (target.id === "slip-table") showWhoSits();
    if (target.dataset.ticks) byId(target.dataset.ticks).checked = true;
    const hand = target.closest(".hand");
    if (hand?.querySelector(".w-button") && (target.checked || /^w$/i.test(target.value))) {
      for (const box of hand.closest(".game").querySelectorAll(".w-button input")) box.checked = hand.contains(box);
      hand.querySelector(".figure").value = "";
      if (!target.matches(".w-button input")) hand.querySelector(".w-button input").focus();
    }
  });

  // While nobody has won two games, Enter goes on to the next game. It would otherwise record a half-typed match.
  function nextGame(field) {
    const game = field.closest(".game:has(.w-button)");
    const next = game?.nextElementSibling;
    if (!next?.matches(".game:has(.w-button)")) return null;
    const winners = [...field.form.querySelectorAll(".w-button :checked")].map((box) => box.name.split("-")[1]);
    return new Set(winners).size === winners.length ? next.querySelector(".hand:not(:has(:checked)) .figure") : null;
  }

  document.addEventListener("keydown", (event) => {
    const { target, key } = event;
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (key === "Enter" && target.matches("#slip input") && !boxes(target.form).some((box) => box.value.trim())) {
      event.preventDefault();
      nextStep()?.focus();
    } else if (target.id === "slip-table" && (key === " " || (key === "Enter" && /^\d+$/.test(target.value) && !byId("slip-slip").value))) {
      event.preventDefault();
      if (target.value) focusOn(byId("slip-slip"));
    } else if (key === "Enter" && target.matches("input") && nextGame(target)) {
      event.preventDefault();
      focusOn(nextGame(target));
    } else if (!target.matches("textarea, select, input:not([type=checkbox], [type=radio])")) {
      // A figure that is typed on a W belongs to that hand; outside a pad it starts a slip.
      if (/^\d$/.test(key)) focusOn(target.closest(".pad") ? target.closest(".hand")?.querySelector(".figure") : byId("slip-table"));
      if (key === "/" && byId("find")) {
        event.preventDefault();
        focusOn(byId("find"));
      }
    }
  });

  // Enter in the search field goes to the first that was found.
  document.addEventListener("submit", (event) => {
    if (event.target.id !== "finder") return;
    event.preventDefault();
    const first = [...document.querySelectorAll("[data-words]")].map((named) => named.closest("li, tr")).find((item) => !item.hidden);
    (first?.querySelector(".here") ?? first?.querySelector("a, button"))?.focus();
  });

  // A slip or a name is cleared as it is sent, so that the next can be typed at once.
  const boxes = (form) => [...form.querySelectorAll("input:not([type=hidden])")];
  document.addEventListener("submit", ({ target: form }) => {
    if (!form.matches("[data-clears]")) return;
    for (const box of boxes(form)) box.value = "";
    boxes(form)[0].focus();
    showWhoSits();
  });

  // What was not recorded waits at the foot of the screen, until it is dealt with or its round is over.
  const notes = new Set();
  const shownRound = () => document.querySelector("#board")?.parentElement.id;
  const isOut = (table) => Boolean(document.querySelector(`.table[data-number="${table}"]:not(.over)`));
  const dropNotes = (isDone) => [...notes].filter(isDone).forEach((note) => notes.delete(note) && note.element.remove());

  function addNote(text, table, unsent) {
    const element = Object.assign(document.createElement("p"), { className: "toast bad" });
    const note = { element, table, unsent, round: shownRound(), wasOut: isOut(table) };
    const onclick = () => dropNotes((each) => each === note);
    element.append(text, Object.assign(document.createElement("button"), { textContent: unsent ? "Don’t send" : "OK", onclick }));
    byId("missed").append(element);
    notes.add(note);
  }

  function afterTyping({ form, data, ok, answered }) {
    const typed = boxes(form).map((box) => data.get(box.name)).join(" ").trim();
    const table = form.getAttribute("id") === "slip" ? parseInt(typed, 10) : NaN;
    const error = form.querySelector(".error");
    dropNotes((note) => note.table === table && !note.unsent);
    if (!answered) {
      byId("not-sent").hidden = true;
      addNote(`“${typed}” is not recorded yet, because c8site did not answer. It is sent as soon as it does.`, table, { form, data });
    } else if (!ok && boxes(form).length === 1 && error && !boxes(form)[0].value) {
      focusOn(Object.assign(boxes(form)[0], { value: typed })); // so that typing again replaces it
    } else if (!ok) {
      const reason = (error ?? byId("refused") ?? byId("not-sent")).textContent;
      addNote(reason.includes(`“${typed}” was not`) ? reason : `“${typed}” was not recorded. ${reason}`, table);
      error?.remove();
      form.removeAttribute("data-refused");
    }
  }

  document.addEventListener("c8:state", () => {
    for (const { unsent } of notes) if (unsent) c8.send(unsent.form, unsent.data);
    dropNotes((note) => note.unsent);
  });
  addEventListener("beforeunload", (event) => [...notes].some((note) => note.unsent) && event.preventDefault());

  // When the button that was pressed is gone, the focus goes to its table, or else to the round's heading.
  // After the last slip it goes to the button that leads to the next round.
  document.addEventListener("c8:sent", ({ detail }) => {
    const { form, ok } = detail;
    const id = form.getAttribute("id");
    if (form.matches("[data-clears]")) afterTyping(detail);
    const isIdle = !boxes(form).some((box) => box.value) && !notes.size;
    if (ok && id === "slip" && isIdle) nextStep()?.focus({ preventScroll: true });
    if (!ok || document.activeElement !== document.body) return;
    const card = byId(id.match(/^table-\d+-\d+/)?.[0]);
    if (card) card.querySelector("a").focus({ preventScroll: true });
    else document.querySelector("#round-head h2")?.focus({ preventScroll: id !== "pair" });
  });

  // A file that is dropped on the page goes into its upload form. The browser would otherwise leave the desk for it.
  const holdsFiles = (event) => event.dataTransfer.types.includes("Files");
  document.addEventListener("dragover", (event) => holdsFiles(event) && event.preventDefault());
  document.addEventListener("drop", (event) => {
    if (!holdsFiles(event)) return;
    event.preventDefault();
    const input = document.querySelector("[type=file]:enabled");
    if (!input) return;
    input.files = event.dataTransfer.files;
    input.form.requestSubmit();
  });

  // A season's table is shown under the scoring that is being typed, before it is saved.
  let latest, timer;
  async function preview(form, address) {
    const asked = (latest = c8.ask(address, c8.patience(), { method: "POST", body: new URLSearchParams(new FormData(form)) }));
    const response = await asked;
    const html = await response.text();
    if (asked === latest && response.ok) document.getElementById("preview").innerHTML = html;
  }
  document.addEventListener("input", ({ target }) => {
    const address = target.closest("[data-previews]")?.dataset.previews;
    clearTimeout(timer);
    if (address) timer = setTimeout(preview, 200, target.form, address);
  });

  // The import's screen shows the effect of each choice at once, and a long import goes on step by step by itself.
  document.addEventListener("change", ({ target }) => {
    if (target.matches("[data-sends] select")) target.form.requestSubmit();
  });
  const goOn = () => document.querySelector("[data-presses-itself]")?.click();
  document.addEventListener("DOMContentLoaded", goOn);
  document.addEventListener("c8:sent", ({ detail }) => detail.ok && goOn());

  // A note is said once: not again at the next poll or reload.
  function forgetNote() {
    const address = new URL(location);
    for (const name of ["note", "typing"]) address.searchParams.delete(name);
    history.replaceState(null, "", address);
  }

  document.addEventListener("c8:content", () => {
    dropNotes((note) => !note.unsent && (note.round !== shownRound() || (note.wasOut && !isOut(note.table))));
    forgetNote();
    find();
    showWhoSits();
  });
  forgetNote();
})();
