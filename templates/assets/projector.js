// Cuts the projector's lists into screenfuls, and turns the pages by itself or with the arrow keys.
(() => {
  const SECONDS = 10;
  const SIZES = [5.6, 4.8, 4, 3.4, 3]; // in vmin; the last can still be read from the back of a room
  const CROWD = 2.5; // for a list that would otherwise take minutes to come round
  let [pages, at, timer, stage] = [[], 0, 0, null];

  // The browser flows the list into columns, wrapping what is long. Those past its right edge are later screenfuls.
  function screenfuls(list, size) {
    list.style.setProperty("--size", `${size}vmin`);
    const { left, width } = list.getBoundingClientRect();
    const step = width + (parseFloat(getComputedStyle(list).columnGap) || 0);
    const found = [[]];
    for (const item of list.children) (found[Math.floor((item.getBoundingClientRect().left - left + 2) / step)] ??= []).push(item);
    return found.filter(Boolean);
  }

  function fit(list) {
    let found;
    for (const size of list.children.length > 100 ? SIZES.slice(-1) : SIZES) {
      if ((found = screenfuls(list, size)).length === 1) break;
    }
    return found.length > 6 ? screenfuls(list, CROWD) : found;
  }

  function label(slide, items, n, count) {
    if (count === 1) return "";
    const start = (item) => [...item.querySelector(".name").textContent].slice(0, 3).join("");
    return `${slide.matches(".ranked") ? "" : `${start(items[0])} to ${start(items.at(-1))} · `}${n + 1} of ${count}`;
  }

  function cut() {
    const slides = [...document.querySelectorAll(".slide")];
    pages = [];
    for (const slide of slides) {
      for (const other of slides) other.hidden = other !== slide;
      const list = slide.querySelector("ul");
      for (const item of list.children) item.hidden = false;
      list.classList.remove("whole");
      const found = fit(list);
      list.classList.toggle("whole", found.length === 1);
      // While a crowd looks for its tables, the standings take one turn only.
      const shown = pages.length > 3 ? found.slice(0, 1) : found;
      pages.push(...shown.map((items, n) => ({ slide, items, label: label(slide, items, n, shown.length) })));
    }
    const now = document.querySelector(".wall")?.dataset.stage;
    turnTo(now === stage ? Math.min(at, pages.length - 1) : 0, now !== stage); // a new round starts at its first pairings
    stage = now;
  }

  function turnTo(page, restart = true) {
    if (!pages.length) return;
    at = (page + pages.length) % pages.length;
    const { slide, items, label } = pages[at];
    for (const other of pages) other.slide.hidden = other.slide !== slide;
    for (const item of slide.querySelectorAll("li")) item.hidden = !items.includes(item);
    slide.querySelector(".page").textContent = label;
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
})();
