// Finding, and entry from the keyboard. forms.js sends the forms, and live.js keeps the page fresh.
(() => {
  const byId = (id) => document.getElementById(id);
  const PLAIN = { ł: "l", ø: "o", đ: "d", ð: "d", ħ: "h", ı: "i", ŧ: "t", æ: "ae", œ: "oe", þ: "th", ß: "ss", "’": "'", ς: "σ" };
  const folded = (text) => [...text.toLowerCase().normalize("NFKD").replace(/\p{M}/gu, "")].map((c) => PLAIN[c] ?? c).join("");

  function enter(field) {
    field?.focus();
    field?.select();
  }

  function find() {
    if (!byId("find")) return;
    const [wanted, onlyOut] = [folded(byId("find").value.trim().replace(/\s+/g, " ")), byId("only-out")?.checked];
    let found = 0;
    for (const item of document.querySelectorAll("[data-words]")) {
      const isNumber = /^\d+$/.test(wanted) && item.matches(".table");
      const fits = isNumber ? item.dataset.number === wanted : folded(item.dataset.words).includes(wanted);
      item.hidden = !fits || Boolean(onlyOut && item.matches(".over"));
      found += !item.hidden;
    }
    byId("none-found").hidden = found > 0;
  }

  // Before the score is typed, say who sits at that table, so that a wrong number is seen.
  function aim() {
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
    if (target.id === "slip-table") aim();
    if (target.dataset.ticks) byId(target.dataset.ticks).checked = true;
    const hand = target.closest(".hand");
    if (hand?.querySelector(".won") && (target.checked || /^w$/i.test(target.value))) {
      for (const box of hand.closest(".game").querySelectorAll(".won input")) box.checked = hand.contains(box);
      hand.querySelector(".figure").value = "";
      if (!target.matches(".won input")) hand.querySelector(".won input").focus();
    }
  });

  // While nobody has won two games, Enter goes on to the next game. It would otherwise record a half-typed match.
  function nextGame(field) {
    const game = field.closest(".game:has(.won)");
    const next = game?.nextElementSibling;
    if (!next?.matches(".game:has(.won)")) return null;
    const winners = [...field.form.querySelectorAll(".won :checked")].map((box) => box.name.split("-")[1]);
    return new Set(winners).size === winners.length ? next.querySelector(".hand:not(:has(:checked)) .figure") : null;
  }

  document.addEventListener("keydown", (event) => {
    const { target, key } = event;
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (target.id === "slip-table" && (key === " " || (key === "Enter" && /^\d+$/.test(target.value) && !byId("slip-slip").value))) {
      event.preventDefault();
      if (target.value) enter(byId("slip-slip"));
    } else if (key === "Enter" && target.matches("input") && nextGame(target)) {
      event.preventDefault();
      enter(nextGame(target));
    } else if (!target.matches("textarea, select, input:not([type=checkbox], [type=radio])")) {
      // A figure that is typed on a W belongs to that hand; outside a pad it starts a slip.
      if (/^\d$/.test(key)) enter(target.closest(".pad") ? target.closest(".hand")?.querySelector(".figure") : byId("slip-table"));
      if (key === "/" && byId("find")) {
        event.preventDefault();
        enter(byId("find"));
      }
    }
  });

  // Enter in the search field goes to the first that was found.
  document.addEventListener("submit", (event) => {
    if (event.target.id !== "finder") return;
    event.preventDefault();
    const first = document.querySelector("[data-words]:not([hidden])");
    (first?.querySelector(".here") ?? first?.querySelector("a, button"))?.focus();
  });

  // A slip or a name is cleared as it is sent, so that the next can be typed at once.
  const boxes = (form) => [...form.querySelectorAll("input:not([type=hidden])")];
  const joined = (form, property) => boxes(form).map((box) => box[property]).join(" ").trim();
  let lastSent, typingIn;
  document.addEventListener("submit", ({ target: form }) => {
    if (!form.matches("[data-clears]")) return;
    lastSent = joined(form, "value");
    for (const box of boxes(form)) box.value = "";
    boxes(form)[0].focus();
    aim();
  });

  // What was refused comes back into its fields. If they are in use by now, it waits at the foot of the screen.
  function giveBack(form) {
    const typed = joined(form, "defaultValue");
    if (typed === lastSent && !joined(form, "value")) {
      for (const box of boxes(form)) box.value = box.defaultValue;
      return form.querySelector("[aria-invalid=true]")?.select(); // so that typing again replaces it
    }
    const note = Object.assign(document.createElement("p"), { className: "toast bad" });
    const close = Object.assign(document.createElement("button"), { textContent: "OK", onclick: () => note.remove() });
    note.append(`“${typed}” was not recorded. ${form.querySelector(".error")?.textContent ?? ""}`, close);
    byId("missed").append(note);
    typingIn = document.activeElement;
  }

  // When the button that was pressed is gone, the focus goes to its table, or else to the round's heading.
  // After the last slip it goes to the button that pairs.
  document.addEventListener("c8:sent", ({ detail: { form, ok } }) => {
    typingIn?.focus();
    typingIn = null;
    const id = form.getAttribute("id");
    if (ok && id === "slip" && !joined(form, "value")) byId("pair-button")?.focus({ preventScroll: true });
    if (!ok || document.activeElement !== document.body) return;
    const card = byId(id.match(/^table-\d+-\d+/)?.[0]);
    if (card) card.querySelector("a").focus();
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

  // A note is said once: not again at the next poll or reload.
  function forgetNote() {
    const address = new URL(location);
    for (const name of ["note", "typing"]) address.searchParams.delete(name);
    history.replaceState(null, "", address);
  }

  document.addEventListener("c8:content", ({ detail }) => {
    if (detail.form && !detail.ok && byId(detail.form)?.matches("[data-clears]")) giveBack(byId(detail.form));
    forgetNote();
    find();
    aim();
  });
  forgetNote();
})();
