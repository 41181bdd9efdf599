// Cuts the projector's lists into screenfuls, and turns the pages by itself or with the arrow keys.
(() => {
  const SECONDS = 10;
  let [pages, at, timer, round] = [[], 0, 0, null];

  function cut() {
    const slides = [...document.querySelectorAll(".slide")];
    pages = slides.flatMap((slide) => {
      for (const other of slides) other.hidden = other !== slide;
      const list = slide.querySelector("ul");
      const items = [...list.children];
      for (const item of items) item.hidden = false;
      if (!items.length || getComputedStyle(list).display !== "grid") return [{ slide, items, shown: items }];
      const fit = Math.max(1, Math.floor(list.clientHeight / items[0].offsetHeight));
      const count = Math.ceil(items.length / (2 * fit));
      const each = Math.ceil(items.length / count);
      list.style.gridTemplateRows = `repeat(${each > fit ? Math.ceil(each / 2) : each}, auto)`;
      return Array.from({ length: count }, (_, n) => (
        { slide, items, shown: items.slice(n * each, (n + 1) * each), label: count > 1 ? `${n + 1} of ${count}` : "" }
      ));
    });
    const now = document.getElementById("clock")?.dataset.round;
    turnTo(now === round ? at : 0, now !== round); // a new round starts at its first pairings
    round = now;
  }

  function turnTo(page, restart = true) {
    if (!pages.length) return;
    at = (page + pages.length) % pages.length;
    const { slide, items, shown, label } = pages[at];
    for (const other of pages) other.slide.hidden = other.slide !== slide;
    for (const item of items) item.hidden = !shown.includes(item);
    slide.querySelector(".page").textContent = label ?? "";
    if (restart || !timer) {
      clearInterval(timer);
      timer = setInterval(() => turnTo(at + 1, false), SECONDS * 1000);
    }
  }

  addEventListener("keydown", ({ key }) => {
    if (key === "ArrowRight" || key === "ArrowLeft") turnTo(at + (key === "ArrowRight" ? 1 : -1));
  });
  addEventListener("resize", cut);
  c8.onContent(cut);
  const stayAwake = () => navigator.wakeLock?.request().catch(() => {});
  document.addEventListener("visibilitychange", stayAwake);
  stayAwake();
})();
