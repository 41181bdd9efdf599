// Added to each page by `c8site serve`: updates it after a save, and shows the organizer what only they should see.
(() => {
  let version = document.currentScript.dataset.version;
  let told = "";
  if (window.c8) c8.served = true;

  function add(parent, tag, text = "", style = "") {
    const element = parent.appendChild(document.createElement(tag));
    element.textContent = text;
    element.style.cssText = style;
    return element;
  }

  function showPanel({ problems = [], proposals = [] }) {
    const here = decodeURIComponent(location.pathname).split("/events/")[1]?.split("/")[0];
    problems = problems.filter((problem) => problem.severity === "error" || !here || problem.file === here);
    proposals = proposals.filter((proposal) => (here ? proposal.slug === here : proposal.running));
    const now = JSON.stringify([problems, proposals]);
    if (now === told || document.body.matches(".projector")) return; // the whole room sees the projector
    told = now;
    document.getElementById("c8-organizer")?.remove();
    if (!problems.length && !proposals.length) return;
    const errors = problems.some((problem) => problem.severity === "error");
    const panel = add(document.body, "aside", "", `position:sticky;bottom:0;max-height:45vh;overflow:auto;padding:.6rem 1rem;
      background:var(--card,#fff);border-top:4px solid var(${errors ? "--red" : "--purple"},#d6334b);font-size:.9rem`);
    Object.assign(panel, { id: "c8-organizer", className: "screen", ariaLabel: "For the organizer", tabIndex: 0 });
    const fold = Object.assign(add(panel, "details"), { open: true });
    add(fold, "summary", `Only you see this${errors ? ". Until the errors are mended, the last good pages stay up" : ""}.`, "font-weight:700");
    for (const { severity, text } of problems) add(fold, "p", text, `margin:.4rem 0;font-weight:${severity === "error" ? 650 : 400}`);
    for (const { title, tables, text, where } of proposals) {
      const line = add(fold, "p", "", "margin:.4rem 0");
      add(line, "b", `${title}, proposed. `);
      const button = add(line, "button", "Copy");
      button.onclick = () => c8.copy(text, button);
      add(line, "span", ` Paste it ${where} and save, or run "c8site pair".`);
      const list = add(fold, "ul", "", "columns:16rem;list-style:none;margin:0;padding:0");
      for (const table of tables) add(list, "li", table);
    }
  }

  async function look() {
    let pause = 2000;
    try {
      const state = await (await fetch(`/_c8/state?page=${encodeURIComponent(location.pathname)}`)).json();
      if (state.problems) pause = 400;
      if (state.version !== version) {
        if (!window.c8) return location.reload();
        if (await c8.refresh(state.version)) version = state.version;
      }
      showPanel(state);
    } catch { /* The server is stopped or out of reach. It may come back. */ }
    setTimeout(look, pause);
  }
  look();
})();
