// The front page's search for a player or an event. Its index is fetched when the box is first used.
(() => {
  const MOST = 8;
  let index;
  const load = () => (index ??= new Promise((onload, fail) => {
    const src = `${document.getElementById("search").dataset.index}?t=${Math.floor(Date.now() / 60000)}`;
    document.head.append(Object.assign(document.createElement("script"), { src, onload, onerror: () => fail((index = null)) }));
  }));

  function line([title, about, href]) {
    const link = Object.assign(document.createElement("a"), { href, className: "card hit" });
    link.append(Object.assign(document.createElement("bdi"), { textContent: title }));
    link.append(Object.assign(document.createElement("small"), { textContent: about || "Player" }));
    return link;
  }

  async function show() {
    const isLoaded = await load().then(() => true, () => false);
    const typed = document.getElementById("search-for").value;
    const spellings = ([title, about, , ...others]) => [title, ...others].map((spelling) => `${spelling} ${about}`);
    const hits = isLoaded && typed.trim() ? c8.search(typed, c8.searchIndex, spellings) : [];
    const note = !isLoaded ? "The search can’t be loaded just now."
      : hits.length > MOST ? `${hits.length - MOST} more: keep typing.` : typed.trim() && !hits.length ? "Nothing has that name." : "";
    const last = Object.assign(document.createElement("p"), { className: "meta", textContent: note });
    document.getElementById("search-found").replaceChildren(...hits.slice(0, MOST).map(line), last);
  }

  document.addEventListener("focusin", ({ target }) => target.id === "search-for" && load().catch(() => {}));
  document.addEventListener("input", ({ target }) => target.id === "search-for" && show());
  document.addEventListener("keydown", ({ target, key }) => {
    if (target.id === "search-for" && key === "Enter") document.querySelector("#search-found a")?.click();
  });
})();
