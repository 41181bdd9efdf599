// Shows a season's table under the scoring that is being typed, before it is saved.
(() => {
  let latest, timer;
  async function preview(form, address) {
    const asked = (latest = c8.ask(address, c8.patience(), { method: "POST", body: new URLSearchParams(new FormData(form)) }));
    const response = await asked;
    const html = await response.text();
    if (asked === latest && response.ok) document.getElementById("preview").innerHTML = html;
  }
  document.addEventListener("input", ({ target }) => {
    const address = target.closest("[data-previews]")?.dataset.previews;
    clearTimeout(timer);
    if (address) timer = setTimeout(preview, 200, target.form, address);
  });
})();
