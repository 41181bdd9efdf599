// The page around the desk. Of all its tabs, the one that holds the lock runs Python and writes; the others ask it.
import { folderOf, remember, remembered } from "./places.js";
import { errorSaying, trouble } from "./troubles.js";
import * as versions from "./versions.js";

const RUN = `${versions.SCOPE}run/`;
const $ = (id) => document.getElementById(id);
const tabs = new BroadcastChannel(versions.NAME);
const shared = {}; // what all tabs show
const own = {}; // this tab's alone
const forEver = new Promise(() => {});
const report = (error) => error.name === "AbortError" || share(trouble(error));
const COPY_PAUSE = 15_000; // ms

function draw(news) {
  const state = { ...shared, ...Object.assign(own, news) };
  const hasDesk = Boolean(state.isOpen && state.hasPage && !state.isChoosing);
  const shown = {
    front: !hasDesk, desk: hasDesk, bar: state.hasPlace && !state.isChoosing,
    choose: state.isChoosing, stay: state.hasPlace, loading: state.loading && !hasDesk && !state.trouble && !state.isChoosing,
    "in-browser": !state.folder, "in-folder": state.folder, persistent: state.isPersistent, "best-effort": !state.isPersistent,
    copy: state.isOpen, update: state.hasUpdate, outside: state.outside, trouble: state.trouble, allow: state.lapsed,
    refusal: state.refusal, copied: state.copied,
  };
  for (const [id, isShown] of Object.entries(shown)) $(id).hidden = !isShown;
  for (const node of document.querySelectorAll("[data-say]")) {
    if (node.textContent !== (state[node.dataset.say] ?? "")) node.textContent = state[node.dataset.say];
  }
  if (state.isOpen && !state.hasPage && !state.trouble && !$("desk").src) $("desk").src = RUN + (pathAsked() || "desk/");
}

function share(news) {
  tabs.postMessage(Object.assign(shared, news));
  draw();
}

function pathAsked() {
  const address = new URL(`./${location.hash.slice(1)}`, RUN).href;
  return address.startsWith(RUN) ? address.slice(RUN.length) : "";
}

// The address bar follows the desk, so that a reload comes back to the same screen.
function follow() {
  const inner = $("desk").contentWindow;
  const note = () => {
    history.replaceState(null, "", `#${inner.location.href.slice(RUN.length)}`);
    document.title = inner.document.title || document.title;
  };
  if (!inner.location.href.startsWith(RUN)) return;
  inner.document.addEventListener("c8:content", note);
  note();
  draw({ hasPage: true });
  // A frame's own autofocus is ignored once this page has had the focus.
  if (!own.isChoosing) (inner.document.querySelector("[autofocus]") ?? inner).focus();
}

async function installed() {
  let listing = await versions.inUse();
  if (!listing) {
    draw({ loading: "Downloading the desk. This happens once." });
    const progress = (value, max) => Object.assign(document.querySelector("progress"), { max, value });
    await versions.use((listing = await versions.download(null, progress)));
  }
  if (navigator.serviceWorker.controller) {
    sessionStorage.removeItem(versions.NAME);
    return listing;
  }
  // A first visit or a forced reload. Coming back through the service worker, all files are of one version.
  if (sessionStorage.getItem(versions.NAME)) {
    sessionStorage.removeItem(versions.NAME);
    throw new DOMException("no service worker", "SecurityError");
  }
  await navigator.serviceWorker.register("sw.js").catch((error) => {
    throw new DOMException(error.message, error.name === "TypeError" ? "NetworkError" : "SecurityError");
  });
  await navigator.serviceWorker.ready;
  sessionStorage.setItem(versions.NAME, "reloaded");
  return reload();
}

function reload() {
  location.reload();
  return forEver;
}

// The browser may delete its storage, so an event's end leaves a copy outside it. Corrections soon after share one more.
let [copiedAt, copying] = [-Infinity];
function keepCopy() {
  if (shared.folder || shared.isPersistent) return;
  clearTimeout(copying);
  copying = setTimeout(() => downloadCopy().catch(report), copiedAt + COPY_PAUSE - performance.now());
}

async function downloadCopy() {
  copiedAt = performance.now();
  const response = await fetch(`${RUN}desk/download/folder.zip`);
  if (!response.ok) throw errorSaying("No copy of your events could be made. Press “Download a copy”.");
  const download = `club-${new Date().toLocaleDateString("sv")}.zip`; // Swedish dates sort
  const link = Object.assign(document.createElement("a"), { download, href: URL.createObjectURL(await response.blob()) });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 600_000); // Safari may first ask whether to allow it
  share({ copied: download });
}

function startWorker() {
  const worker = new Worker("worker.js", { type: "module" });
  const broken = new Promise((_, reject) => (worker.onerror = reject));
  worker.onmessage = ({ data }) => (data === "finished" ? keepCopy() : share(data));
  const ask = async (job, values) => {
    const { port1, port2 } = new MessageChannel();
    worker.postMessage({ job, ...values }, [port2]);
    const { data } = await Promise.race([broken, new Promise((resolve) => (port1.onmessage = resolve))]);
    if (data?.error) throw data.error;
    return data;
  };
  return { worker, ask };
}

const opened = Promise.withResolvers();
const chosen = Promise.withResolvers();
const allowed = Promise.withResolvers();

async function run(listing) {
  if ((await versions.inUse())?.build !== listing.build) await reload();
  navigator.locks.request(`${versions.NAME} tab ${await (await fetch("this-tab")).text()}`, () => forEver);
  const { worker, ask } = startWorker();
  const started = ask("start", { listing }).catch((error) => {
    throw errorSaying(`This browser could not start the desk. Use a current one, or the installed program. (${error.message})`);
  });
  started.catch((error) => share(trouble(error)));
  let place = await remembered();
  draw({ isRunning: true, isChoosing: !place, loading: "Starting the desk…" });
  place ??= await chosen.promise;
  share({ hasPlace: true, folder: place.folder?.name ?? "", trouble: "", lapsed: false });
  if (!place.folder) navigator.storage.persist?.().then((isPersistent) => share({ isPersistent }));
  if (place.folder && (await place.folder.queryPermission({ mode: "readwrite" })) !== "granted") {
    share(trouble({ name: "NotAllowedError" }));
    await allowed.promise;
  }
  await started;
  await ask("open", { place });
  const next = await versions.waiting(listing);
  if (next && (await ask("isBetweenEvents"))) await versions.use(next).then(reload);
  opened.resolve(worker);
  share({ isOpen: true, hasUpdate: Boolean(next) });
  // With no network, or no room, the version in use simply stays.
  versions.download(listing).then((newest) => share({ hasUpdate: newest.build !== listing.build }), () => {});
}

async function choose(choice) {
  await folderOf(choice);
  await remember(choice);
  history.replaceState(null, "", "./");
  if (shared.hasPlace) {
    tabs.postMessage("moved");
    await reload();
  }
  draw({ isChoosing: false });
  chosen.resolve(choice);
}

async function pick() {
  const folder = await showDirectoryPicker({ id: "c8site", mode: "readwrite" });
  const names = (await Array.fromAsync(folder.keys())).filter((name) => !/^\.|^(desktop\.ini|Thumbs\.db)$/i.test(name));
  if (names.length && !names.includes("events") && !names.includes("c8site.yaml")) {
    const advice = "Pick the one that has “events” in it, or make an empty one.";
    return draw({ refusal: `The folder ${folder.name} holds other things. ${advice}` });
  }
  await choose({ folder });
}

async function allow() {
  if ((await (await remembered()).folder.requestPermission({ mode: "readwrite" })) !== "granted") return;
  share({ trouble: "", lapsed: false });
  allowed.resolve();
  if (shared.isOpen && !own.hasPage) await reload();
}

function hear({ data }) {
  if (data === "moved") return reload();
  if (data === "new tab") return own.isRunning && share();
  if (shared.lapsed && !data.lapsed) allowed.resolve();
  Object.assign(shared, data);
  draw();
}

async function main() {
  const buttons = {
    pick, allow, own: () => choose({}), closed: async () => share({ outside: "" }), noted: async () => share({ copied: "" }),
    copy: downloadCopy,
    change: async () => draw({ isChoosing: true }), back: async () => draw({ isChoosing: false, refusal: "" }),
  };
  for (const [id, act] of Object.entries(buttons)) $(id).onclick = () => act().catch(report);
  $("pick").disabled = $("can-pick").hidden = !window.showDirectoryPicker;
  $("cannot-pick").hidden = !$("pick").disabled;
  $("desk").onload = follow;
  // A file that misses the desk would otherwise replace this page.
  for (const kind of ["dragover", "drop"]) addEventListener(kind, (event) => event.preventDefault());

  const listing = await navigator.locks.request(`${versions.NAME} download`, installed);
  draw({ loading: "Waiting for the desk in another tab…" });
  document.querySelector("progress").removeAttribute("value");
  tabs.onmessage = hear;
  tabs.postMessage("new tab");
  navigator.serviceWorker.onmessage = async ({ data, ports }) => (await opened.promise).postMessage(data, [...ports, data.body]);
  navigator.locks.request(versions.NAME, () => run(listing).catch(report).then(() => forEver));
}

if (window.isSupported) main().catch((error) => draw(trouble(error)));
