// An organizer's evening, run from inside the web page by other_browsers.py. It goes on where it was after a reload.
const report = (text) => fetch(`/report?${encodeURIComponent(text)}`, { cache: "no-store" });
const desk = () => document.getElementById("desk").contentDocument;

async function find(selector, within = desk) {
  for (let tries = 0; tries < 1200 && document.getElementById("trouble").hidden; tries++) {
    const found = [...(within()?.querySelectorAll(selector) ?? [])].find((each) => each.offsetParent);
    if (found && within().readyState === "complete") return found;
    await new Promise((resolve) => setTimeout(resolve, 100));
  }
  throw new Error(`no ${selector}. The page says: ${document.body.innerText} ${desk()?.body?.innerText}`);
}

const click = async (selector, within) => (await find(selector, within)).click();
const type = async (selector, value) => Object.assign(await find(selector), { value });
const table = (round, number) => `[id^="table-${round}-${number}-"]`;
const recorded = (round, number) => find(`${table(round, number)} [aria-pressed=true]`);
const tap = (round, number) => click(`${table(round, number)} button[value="2-0"]`);
const record = (round, number) => tap(round, number).then(() => recorded(round, number));

const visits = [
  async () => {
    await click("#own", () => document);
    await type("[name=players]", "Ada\nBen\nZoë\nDee");
    await report("unplug");
    await click("#new button.primary");
    await click("#pair-button");
    await record(1, 1);
  },
  async () => {
    await recorded(1, 1);
    await record(1, 2);
    await click("#pair-button");
    await record(2, 1);
    await record(2, 2);
    await click("#pair-button");
    await record(3, 1);
    await tap(3, 2);
    await find("#copied", () => document);
    await click('nav a[href$="/publish"]');
    await type("[name=token]", "TOKEN");
    await click("#set-up button.primary");
    await find("#live");
  },
  async () => {
    await find("#live");
    await report("end: done");
    await new Promise(() => {});
  },
];

visits[sessionStorage.visit ?? 0]().then(
  () => {
    sessionStorage.visit = Number(sessionStorage.visit ?? 0) + 1;
    location.reload();
  },
  (error) => report(`end: ${error.message}`),
);
