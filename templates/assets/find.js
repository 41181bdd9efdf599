// "Find my table". It reads the lists that are on the page anyway, remembers the player, and marks their rows.
(() => {
  const UNMARKED = { ø: "o", ł: "l", đ: "d", ð: "d", ß: "ss", æ: "ae", œ: "oe", þ: "th", ı: "i", "’": "'" };
  const plain = (text) =>
    text.toLowerCase().normalize("NFKD").replace(/\p{M}/gu, "").replace(/[øłđðßæœþı’]/g, (c) => UNMARKED[c]).trim();
  const rowsOf = (slug, scope = "") => document.querySelectorAll(`${scope}[data-p="${CSS.escape(slug)}"]`);
  let me = c8.recall("me");
  let guess = ""; // the letters from which `me` was guessed

  function element(tag, className, ...children) {
    const made = Object.assign(document.createElement(tag), { className });
    made.append(...children);
    return made;
  }

  function card(row) {
    const slug = row.dataset.p;
    const seat = rowsOf(slug, ".names ")[0];
    const table = seat?.cells[1].textContent;
    const rank = row.querySelector("b").textContent;
    const text = element("div", "", element("p", "name", row.querySelector("bdi").cloneNode(true)));
    if (seat) {
      const [what, deck] = seat.cells[2].children;
      const round = document.getElementById("find").dataset.round;
      text.append(element("p", "", `Round ${round}: ${what.tagName === "I" ? "" : "against "}`, what.textContent));
      if (deck) text.append(element("p", "meta", deck.textContent));
    }
    text.append(element("p", "", Object.assign(element("a", "", `Rank ${rank}: see why`), { href: `#${row.id}` })));
    const button = element("button", "", slug === me ? "Not me" : "This is me");
    button.onclick = () => {
      remember(slug === me ? null : slug);
      document.getElementById("find-name").value = "";
      show();
    };
    text.append(button);
    const badge = table ? ["Table", table] : seat ? null : ["Rank", rank];
    return element("div", "card hit", badge ? element("p", "no", element("span", "", badge[0]), badge[1]) : "", text);
  }

  function remember(slug, from = "") {
    guess = from;
    c8.keep("me", (me = slug));
  }

  function show() {
    const found = document.getElementById("found");
    if (found) {
      const typed = plain(document.getElementById("find-name").value);
      const rows = [...document.querySelectorAll("#standings details[data-p]")];
      const name = (row) => plain(row.querySelector("bdi").textContent);
      const starting = rows.filter((row) => (typed ? ` ${name(row)}`.includes(` ${typed}`) : row.dataset.p === me));
      const hits = starting.length || !typed ? starting : rows.filter((row) => name(row).includes(typed));
      hits.sort((a, b) => name(a).indexOf(typed) - name(b).indexOf(typed) || name(a).localeCompare(name(b)));
      // The first player that this phone finds is taken for its owner. Looking up a friend later changes nothing.
      // Only if further letters show that the guess was wrong is it taken back.
      if (guess && typed.startsWith(guess) && !hits.some((row) => row.dataset.p === me)) remember(null);
      if (typed && hits.length === 1 && !rows.some((row) => row.dataset.p === me)) remember(hits[0].dataset.p, typed);
      const more = hits.length > 5 ? `${hits.length - 5} more: keep typing.` : typed && !hits.length ? "No player has that name." : "";
      found.replaceChildren(...hits.slice(0, 5).map(card), more && element("p", "meta", more));
    }
    for (const row of document.querySelectorAll(".me")) row.classList.remove("me");
    if (me) for (const row of rowsOf(me)) row.classList.add("me");
  }

  const openRow = (hash) => hash.startsWith("#p-") && document.getElementById(hash.slice(1))?.setAttribute("open", "");
  document.addEventListener("input", ({ target }) => target.id === "find-name" && show());
  document.addEventListener("click", ({ target }) => target.matches(".hit a") && openRow(target.hash));
  c8.onContent(show);
  openRow(location.hash);
})();
