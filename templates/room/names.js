// Narrows the list of names as a player types theirs.
(() => {
  const PLAIN = { ł: "l", ø: "o", đ: "d", ð: "d", ħ: "h", ı: "i", ŧ: "t", æ: "ae", œ: "oe", þ: "th", ß: "ss" };
  const folded = (text) => text.toLowerCase().normalize("NFKD").replace(/[^\p{L}\p{N} ]/gu, "").replace(/./gu, (c) => PLAIN[c] ?? c);

  function narrow() {
    const words = folded((document.getElementById("find-name")?.value ?? "").replaceAll("-", " ")).split(" ");
    for (const button of document.querySelectorAll("#names button")) {
      const name = folded(button.value).replaceAll(" ", "");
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
