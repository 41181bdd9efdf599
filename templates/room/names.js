// Narrows the list of names as a player types theirs.
(() => {
  function narrow() {
    const typed = document.getElementById("find-name")?.value ?? "";
    for (const button of document.querySelectorAll("#names button")) button.hidden = !c8.isFound(typed, button);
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
