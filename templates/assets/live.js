// Keeps a page up to date without losing the reader's place, and works the copy and print buttons.
document.documentElement.classList.add("js");

const c8 = (window.c8 = {
  // Runs now, and again whenever the page's content is replaced.
  onContent(setUp) {
    setUp();
    document.addEventListener("c8:content", setUp);
  },

  // Storage can be switched off or full. The page then just forgets.
  recall(key) {
    try { return JSON.parse(localStorage.getItem(`c8:${key}`)); } catch { return null; }
  },
  keep(key, value) {
    try { localStorage.setItem(`c8:${key}`, JSON.stringify(value)); } catch { /* see above */ }
  },

  // The query and "no-store" get past the host's cache and the browser's.
  async refresh(version) {
    const response = await fetch(`${location.pathname}?v=${version}`, { cache: "no-store" });
    if (response.status === 404 && c8.served) return location.reload(); // renamed or deleted: say so
    if (!response.ok) return false;
    const fresh = new DOMParser().parseFromString(await response.text(), "text/html");
    const dress = (page) => [...page.querySelectorAll("link[rel=stylesheet], style, script[src]")]
      .map((e) => e.getAttribute("href") ?? e.getAttribute("src") ?? e.textContent).join();
    if (c8.served && dress(fresh) !== dress(document)) return location.reload();
    const main = document.querySelector("main");
    const open = [...main.querySelectorAll("details[open]")].map((e) => e.id);
    const panels = [...main.querySelectorAll(".bracket")].map((e) => [e.id, e.scrollLeft]);
    const anchor = [...main.querySelectorAll("section[id]")].findLast((e) => e.offsetHeight && e.getBoundingClientRect().top <= 0);
    const [top, scrolled] = [anchor?.getBoundingClientRect().top, scrollY];
    const [typed, focused] = [document.getElementById("find-name")?.value, document.activeElement.id];
    for (const part of ["main", "header.top", "footer"]) {
      const next = fresh.querySelector(part);
      if (next) document.querySelector(part)?.replaceWith(next);
    }
    document.title = fresh.title;
    for (const id of open) document.getElementById(id)?.setAttribute("open", "");
    for (const [id, left] of panels) document.getElementById(id)?.scrollTo(left, 0);
    if (typed) document.getElementById("find-name")?.setAttribute("value", typed);
    document.dispatchEvent(new Event("c8:content"));
    document.getElementById(focused)?.focus({ preventScroll: true });
    const again = anchor && document.getElementById(anchor.id);
    scrollTo(0, again ? scrollY + again.getBoundingClientRect().top - top : scrolled);
    return true;
  },

  // The clipboard API is missing on a plain-http address, so the old way stands behind it.
  async copy(text, button) {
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
  },
});

async function lookForNews() {
  const { version, status } = document.querySelector("main")?.dataset ?? {};
  if (!version || status === "finished" || c8.served || document.hidden || !location.protocol.startsWith("http")) return;
  try {
    const latest = await (await fetch(`version.json?t=${Date.now()}`, { cache: "no-store" })).json();
    if (latest.version !== version) await c8.refresh(latest.version);
  } catch { /* No signal just now. The next look may have one. */ }
}
setInterval(lookForNews, 15000);
addEventListener("pageshow", lookForNews);
document.addEventListener("visibilitychange", lookForNews);

document.addEventListener("click", ({ target }) => {
  if (target.matches("[data-copy]")) c8.copy(document.getElementById(target.dataset.copy).value, target);
  if (target.matches("[data-print]")) print();
});
