// Narrows the list of names as a player types theirs.
(() => {
  const letters = (text) => c8.fold(text).replace(/[^\p{L}\p{N} ]/gu, "");

  function narrow() {
    const words = letters((document.getElementById("find-name")?.value ?? "").replaceAll("-", " ")).split(" ");
    for (const button of document.querySelectorAll("#names button")) {
      const name = letters(button.dataset.words).replaceAll(" ", "");
      button.hidden = !words.every((word) => name.includes(word));
    }
  }
  // The list and a player's page have one address, so the browser would stay far down.
  let heading = document.querySelector("h1");
  function startAtTop() {
    if (heading.isConnected) return;
    heading = Object.assign(document.querySelector("h1"), { tabIndex: -1 });
    heading.focus();
    scrollTo(0, 0);
  }

  document.addEventListener("c8:content", startAtTop);
  document.addEventListener("input", narrow);
  document.addEventListener("c8:content", narrow);
})();
