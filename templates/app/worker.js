// Runs the desk. One request at a time: take in the folder's changes, ask Python, store its changes, and only then answer.
import { settleDrafts } from "./in_place.js";
import { Mirror } from "./mirror.js";
import { folderOf } from "./places.js";
import { startPython } from "./python.js";
import { trouble } from "./troubles.js";
import { SCOPE } from "./versions.js";

const ROOT = "/folder";
const IDLE = 400; // ms without a request, after which Python gets ready for later ones
const LOOK = 2000; // ms between looks at whether there is something to publish
let pyodide, keepBytecode, bridge, mirror, idling, wake;
let [queue, pulledAt] = [Promise.resolve(), 0];
let failed = null; // the request whose failure is on show

function inTurn(act) {
  const done = queue.then(act);
  queue = done.catch(() => {});
  return done;
}

function taken(proxy) {
  const value = proxy.toJs({ create_pyproxies: false });
  proxy.destroy();
  return value;
}

async function pull() {
  const saved = (await mirror.pull()).find((path) => /^events\/.*\.xlsx$/i.test(path));
  if (saved && pyodide.FS.analyzePath(`${ROOT}/${saved}`).exists) postMessage({ outside: saved });
  pulledAt = performance.now();
}

const jobs = {
  async start({ listing }) {
    const python = await startPython(listing);
    ({ pyodide, keepBytecode } = python);
    const { Bridge } = pyodide.pyimport("c8site.web.browser");
    bridge = Bridge(ROOT, `${SCOPE}run`, listing.github, python.keptFiles);
  },

  // Safari can't post a folder's handle to a worker, so the browser's own storage is opened here.
  async open({ place }) {
    const folder = await folderOf(place);
    if (!place.folder) await settleDrafts(folder);
    mirror = new Mirror(pyodide.FS, ROOT, folder, Boolean(place.folder));
    await mirror.pull();
    await mirror.pull(true);
    bridge.start_site();
    await mirror.push();
    publishBeside();
  },

  isBetweenEvents: () => bridge.is_between_events(),

  async request({ method, url, headers, body }) {
    const isChange = !["GET", "HEAD"].includes(method);
    const isNews = isChange || !failed?.isChange; // that a change was lost stays on show until the next one
    try {
      if (mirror.isShared && (isChange || failed || performance.now() - pulledAt > 200)) await pull();
      if (bridge.recover()) await mirror.push();
      const [status, fields, data] = taken(bridge.answer(method, url, JSON.stringify(headers), new Uint8Array(body)));
      const stored = await mirror.push();
      if (stored.length && bridge.has_finished_event(JSON.stringify(stored))) postMessage("finished");
      if (isChange) wake?.();
      if (failed && isNews) {
        failed = null;
        postMessage({ trouble: "", lapsed: false });
      }
      return { status, headers: fields, body: data };
    } catch (error) {
      const news = trouble(error, isChange ? "That was not recorded." : "");
      if (isNews) {
        failed = { isChange };
        postMessage(news);
      }
      return { failed: true, status: 507, headers: { "Content-Type": "text/plain; charset=utf-8" }, body: news.trouble };
    }
  },
};

// Carries out Python's steps of publishing. The desk's requests are answered between them, and while GitHub is asked.
async function publishBeside() {
  for (let answer = null; ; ) {
    const step = await inTurn(() => nextStep(answer));
    answer = step?.url ? JSON.stringify(await carry(step)) : null;
    if (answer) continue;
    await new Promise((resolve) => {
      wake = step ? null : resolve;
      setTimeout(resolve, step ? step.wait * 1000 : LOOK);
    });
  }
}

async function nextStep(answer) {
  try {
    if (mirror.isShared && bridge.is_busy() && performance.now() - pulledAt > LOOK) await pull();
    if (bridge.recover()) await mirror.push();
    const step = JSON.parse(bridge.advance(answer ?? ""));
    if (step) await mirror.push();
    return step;
  } catch (error) {
    bridge.stop(trouble(error).trouble);
    mirror.revert();
    return null;
  }
}

async function carry({ method, url, headers, body }) {
  try {
    const response = await fetch(url, { method, headers, body, signal: AbortSignal.timeout(60_000) });
    return [response.status, Object.fromEntries(response.headers), await response.text()];
  } catch {
    return [0, {}, ""];
  }
}

function prepareIn(pause) {
  clearTimeout(idling);
  idling = setTimeout(() => inTurn(prepare).catch(console.error), pause);
}

function prepare() {
  if (bridge.prepare()) return prepareIn(10);
  const data = bridge.new_bytecode();
  if (data) keepBytecode(taken(data));
}

onmessage = ({ data: { job = "request", ...values }, ports: [port] }) => inTurn(async () => {
  try {
    port.postMessage((await jobs[job](values)) ?? null);
  } catch (error) {
    port.postMessage({ error: { name: error.name, message: error.message, sentence: error.sentence } });
  }
  if (bridge) prepareIn(IDLE);
});
