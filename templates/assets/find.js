// "Find my table". It reads the lists that are on the page anyway, remembers the player, and marks their rows.
(() => {
  // Accents, apostrophes and full stops count for nothing, and any other punctuation parts words as a space does.
  const words = (text) =>
    text.replace(/['’‘`´ʼʻ.]/g, "").normalize("NFKD").toLowerCase().replace(/\p{M}/gu, "").split(/[\s\p{P}]+/u).filter(Boolean);
  const rowsOf = (slug, scope = "") => document.querySelectorAll(`${scope}[data-p="${CSS.escape(slug)}"]`);
  const nameIn = (row) => row.querySelector("th, bdi").textContent;
  let me = c8.recall("me"); // only the buttons change it, so that no typo or search for a friend can

  function element(tag, className, ...children) {
    const made = Object.assign(document.createElement(tag), { className });
    made.append(...children);
    return made;
  }

  // The best of these that finds anyone: words that start so, in any order; or those letters anywhere in the name.
  // `spellingsOf` gives an item's name, and then any others by which it is found, such as mueller for Müller.
  c8.search = (text, items, spellingsOf) => {
    const [typed, names] = [words(text), new Map(items.map((item) => [item, spellingsOf(item).map(words)]))];
    const having = (test) => items.filter((item) => names.get(item).some((name) => typed.every((part) => test(name, part))));
    const starting = having((name, part) => name.some((word) => word.startsWith(part)));
    const hits = starting.length ? starting : having((name, part) => name.join("").includes(part));
    const leads = (item) => names.get(item).some((name) => name.join(" ").startsWith(typed.join(" ")));
    return hits.sort((a, b) => leads(b) - leads(a));
  };

  function search(text, rows) {
    const { compare } = new Intl.Collator("en", { numeric: true });
    rows.sort((a, b) => compare(nameIn(a), nameIn(b)));
    return c8.search(text, rows, (row) => [nameIn(row), ...(row.dataset.also?.split("\n") ?? [])]);
  }

  function card(row) {
    const slug = row.dataset.p;
    const seat = rowsOf(slug, ".names ")[0];
    const name = element("p", "name", element("bdi", "", nameIn(row)));
    // Someone who never came is in no standings, and the list by name says why.
    if (row === seat) return element("div", "card hit", element("div", "", name, element("p", "", seat.cells[2].textContent)));
    const table = seat?.cells[1].textContent;
    const rank = row.matches(".unranked") ? "" : row.querySelector("b").textContent;
    const text = element("div", "", name);
    if (seat && (rank || table)) {
      const [what, deck] = seat.cells[2].children;
      const round = seat.matches(".away") ? "" : `${seat.dataset.round ?? document.getElementById("find").dataset.round}: `;
      text.append(element("p", "", round, what.tagName === "I" ? "" : "against ", what.textContent));
      if (deck) text.append(element("p", "meta", deck.textContent));
    }
    text.append(...[...row.querySelectorAll(".outlook")].map((outlook) => outlook.cloneNode(true)));
    const link = Object.assign(element("a", "", rank ? `Rank ${rank}: see why` : "Not ranked"), { href: `#${row.id}` });
    const button = element("button", "", slug === me ? "Not me" : "This is me");
    button.onclick = () => {
      c8.keep("me", (me = slug === me ? null : slug));
      document.getElementById("find-name").value = "";
      show();
      document.querySelector(me ? ".hit button" : "#find-name").focus();
    };
    text.append(element("p", "", link), button);
    const badge = table ? ["Table", table] : seat || !rank ? null : ["Rank", rank];
    return element("div", "card hit", badge ? element("p", "no", element("span", "", badge[0]), badge[1]) : "", text);
  }

  function show() {
    const found = document.getElementById("found");
    if (found) {
      const typed = words(document.getElementById("find-name").value);
      const absent = [...document.querySelectorAll(".names .away")].filter((row) => !document.getElementById(`p-${row.dataset.p}`));
      const rows = [...document.querySelectorAll("#standings details[data-p]"), ...absent];
      const hits = typed.length ? search(typed.join(" "), rows) : rows.filter((row) => row.dataset.p === me);
      const more = hits.length > 5 ? `${hits.length - 5} more: keep typing.` : typed.length && !hits.length ? "No player has that name." : "";
      found.replaceChildren(...hits.slice(0, 5).map(card), more && element("p", "meta", more));
    }
    for (const row of document.querySelectorAll(".me")) row.classList.remove("me");
    if (me) for (const row of rowsOf(me)) row.classList.add("me");
  }

  const openRow = (hash) => /^#(p|to-play)-/.test(hash) && document.getElementById(hash.slice(1))?.setAttribute("open", "");
  document.addEventListener("input", ({ target }) => target.id === "find-name" && show());
  document.addEventListener("click", ({ target }) => target.matches(".hit a, .outlook a") && openRow(target.hash));
  c8.onContent(show);
  openRow(location.hash);
})();
