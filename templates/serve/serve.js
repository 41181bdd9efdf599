// Added to each page by `c8site serve`: updates it after a save, and shows the organizer what only they should see.
(() => {
  let version = document.currentScript.dataset.version;
  const stateAddress = new URL("state", document.currentScript.src);
  let [told, misses] = ["", 0];
  if (window.c8) c8.served = true;

  function add(parent, tag, text = "", style = "") {
    const element = parent.appendChild(document.createElement(tag));
    element.textContent = text;
    element.style.cssText = style;
    return element;
  }

  function showPanel({ problems = [], proposals = [], waiting }) {
    const here = decodeURIComponent(location.pathname).split("/events/")[1]?.split("/")[0];
    problems = problems.filter((problem) => problem.severity === "error" || !here || problem.file === here);
    proposals = proposals.filter((proposal) => (here ? proposal.slug === here : proposal.running));
    const now = JSON.stringify([problems, proposals]);
    if (now === told) return;
    told = now;
    document.getElementById("c8-organizer")?.remove();
    if (!problems.length && !proposals.length) return;
    const errors = problems.some((problem) => problem.severity === "error");
    const panel = add(document.body, "aside", "", `position:sticky;bottom:0;max-height:45vh;overflow:auto;padding:.6rem 1rem;
      background:var(--card,#fff);border-top:4px solid var(${errors ? "--red" : "--purple"},#d6334b);font-size:.9rem`);
    Object.assign(panel, { id: "c8-organizer", className: "screen", ariaLabel: "For the organizer", tabIndex: 0 });
    const fold = Object.assign(add(panel, "details"), { open: true });
    add(fold, "summary", `Only you see this${errors && !waiting ? ". Until the errors are mended, the last good pages stay up" : ""}.`, "font-weight:700");
    for (const { severity, text } of problems) add(fold, "p", text, `margin:.4rem 0;font-weight:${severity === "error" ? 650 : 400}`);
    for (const { slug, title, tables, text, how } of proposals) {
      const line = add(fold, "p", "", "margin:.4rem 0");
      add(line, "b", `${title}, proposed. `);
      const button = add(line, "button", "Copy");
      button.onclick = () => c8.copy(text, button);
      button.hidden = !(window.c8 && text);
      add(line, "span", ` ${how} `);
      add(line, "a", how ? "Or pair at the desk" : "Pair it at the desk").href = new URL(`../desk/events/${encodeURIComponent(slug)}/`, stateAddress);
      line.append(".");
      const list = add(fold, "ul", "", "columns:16rem;list-style:none;margin:0;padding:0");
      for (const table of tables) add(list, "li", table);
    }
  }

  function showNotice(text) {
    const old = document.getElementById("c8-notice");
    if ((old?.textContent ?? "") === text) return;
    old?.remove();
    if (!text) return;
    const notice = add(document.body, "p", text, `position:fixed;inset:0 0 auto;z-index:9;margin:0;padding:.5rem 1rem;
      background:#ffd75e;color:#1e1830;font-weight:650;text-align:center`);
    Object.assign(notice, { id: "c8-notice", className: "screen", role: "alert" });
  }

  async function look() {
    let pause = 1000;
    try {
      const query = new URLSearchParams({ page: location.pathname });
      const state = await (await fetch(`${stateAddress}?${query}`, { signal: AbortSignal.timeout?.(10000) })).json();
      if (state.problems || state.clock) pause = 400;
      if (state.clock) document.dispatchEvent(new CustomEvent("c8:clock", { detail: state.clock }));
      if (state.version !== version && !state.waiting) {
        if (!window.c8) return location.reload();
        if (await c8.refresh(state.version)) version = state.version;
      }
      showPanel(state);
      showNotice(state.waiting && window.c8 ? "This page is on hold for a moment, and may be out of date." : "");
      misses = 0;
    } catch {
      if (++misses > 1) showNotice("c8site has stopped or is out of reach, so this page may be out of date.");
    }
    setTimeout(look, pause);
  }
  look();
})();
