// The import's screen shows the effect of each choice at once, and a long import goes on step by step by itself.
(() => {
  document.addEventListener("change", ({ target }) => {
    if (target.matches("[data-sends] select")) target.form.requestSubmit();
  });
  const goOn = () => document.querySelector("[data-presses-itself]")?.click();
  document.addEventListener("DOMContentLoaded", goOn);
  document.addEventListener("c8:sent", ({ detail }) => detail.ok && goOn());
})();
