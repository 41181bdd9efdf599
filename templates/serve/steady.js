// Keeps the buttons that record a fact from moving under the pointer. Three things see to that: cards keep their places,
// the page scrolls to keep a button under the mouse, and a button that has moved all the same takes no click for a moment.
//
//   data-steady   around cards with buttons: each keeps its place while the mouse is over them, and new ones come last
//                 (with "upwards", at the foot of the screen, they come on top)
(() => {
  let mouse, lastClick; // points on the screen
  const covers = (box, point, margin = 0) => Boolean(point)
    && Math.abs(point.x - box.x - box.width / 2) <= box.width / 2 + margin
    && Math.abs(point.y - box.y - box.height / 2) <= box.height / 2 + margin;

  const slots = new Map(); // by a list's id: the heights of its rows, by the ids of the cards that are or were in them
  function placeCards(keepGaps) {
    const lists = [...document.querySelectorAll("[data-steady]")];
    for (const id of slots.keys()) if (!lists.some((list) => list.id === id)) slots.delete(id);
    for (const list of lists) {
      const cards = new Map([...list.children].map((card) => [card.getAttribute("id"), card]));
      const rows = new Map([...(slots.get(list.id) ?? [])].filter(([id]) => keepGaps || cards.has(id)));
      for (const id of cards.keys()) rows.set(id, keepGaps ? rows.get(id) ?? 0 : 0);
      const fromTop = list.dataset.steady === "upwards" ? [...rows.keys()].reverse() : [...rows.keys()];
      fromTop.forEach((id, row) => cards.get(id)?.style.setProperty("grid-row", row + 1));
      list.style.gridTemplateRows = fromTop.map((id) => `minmax(${rows.get(id)}px, max-content)`).join(" ");
      const heights = getComputedStyle(list).gridTemplateRows.split(" ").map(parseFloat);
      slots.set(list.id, new Map([...rows.keys()].map((id) => [id, heights[fromTop.indexOf(id)]])));
    }
  }
  const isOverCards = () => [...document.querySelectorAll("[data-steady]")].some((list) => covers(list.getBoundingClientRect(), mouse, 8));

  const HOLD = 500; // milliseconds
  const heldUntil = new WeakMap();
  const isHeld = (button) => heldUntil.get(button) > performance.now();
  const meaning = (button) => [button.form?.getAttribute("id"), button.name, button.value, button.textContent].join("\n");
  const buttons = () => [...document.querySelectorAll("form[method=post] button")]
    .filter((button) => button.checkVisibility?.({ contentVisibilityAuto: true }) ?? true)
    .map((button) => [button, { box: button.getBoundingClientRect(), meaning: meaning(button) }])
    .filter(([, { box }]) => box.height && box.bottom > 0 && box.top < innerHeight);
  let before, intruder; // `intruder` has taken another button's place under a mouse that has not moved since

  // After the answer to one's own form, only the button under the last click is held.
  function holdWhatMoved(isAnswer) {
    const [aimedAt, was] = (!isAnswer && [...before].find(([, { box }]) => covers(box, mouse))) || [];
    if (aimedAt?.isConnected) {
      const [start, drift] = [scrollY, () => aimedAt.getBoundingClientRect().y - was.box.y];
      scrollBy(0, drift());
      if (Math.abs(drift()) > 2) scrollTo(scrollX, start);
    }
    for (const [button, { box, meaning }] of buttons()) {
      const old = before.get(button);
      const isStill = old?.meaning === meaning && Math.hypot(old.box.x - box.x, old.box.y - box.y) < 8;
      if (was && meaning !== was.meaning && covers(box, mouse)) intruder = button;
      if (!isStill && (!isAnswer || covers(box, lastClick, 16)) && !button.closest("[data-repeats]")) heldUntil.set(button, performance.now() + HOLD);
      if (!isHeld(button)) continue;
      button.setAttribute("aria-disabled", "true");
      setTimeout(() => isHeld(button) || button.removeAttribute("aria-disabled"), HOLD + 20);
    }
  }

  let wasOverCards = false;
  document.addEventListener("c8:drawing", ({ detail }) => {
    before = new Map(buttons());
    wasOverCards = isOverCards();
    if (lastClick) lastClick.isRedrawn = true;
    queueMicrotask(() => holdWhatMoved(Boolean(detail.form))); // once the page's other scripts have had their say
  });
  c8.onContent(() => placeCards(wasOverCards));
  document.addEventListener("pointermove", ({ pointerType, clientX: x, clientY: y }) => {
    if (pointerType !== "mouse" || (x === mouse?.x && y === mouse.y)) return;
    [mouse, intruder] = [{ x, y }, null];
    if (wasOverCards && !isOverCards()) placeCards((wasOverCards = false));
  });

  // The second click of a double one presses no button, nor anything else that has come since the first.
  document.addEventListener("click", (event) => {
    if (!event.detail || event.target.closest("[data-repeats]")) return; // the keyboard's clicks have no count
    const button = event.target.closest("button");
    if ((button && (isHeld(button) || button === intruder)) || (event.detail > 1 && (button || lastClick?.isRedrawn))) {
      event.preventDefault();
      event.stopPropagation();
      intruder = null;
    } else lastClick = { x: event.clientX, y: event.clientY };
  }, true);
})();
