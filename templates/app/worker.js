// Runs the desk. One request at a time: take in the folder's changes, ask Python, store its changes, and only then answer.
import { Mirror } from "./mirror.js";
import { startPython } from "./python.js";
import { trouble } from "./troubles.js";
import { SCOPE } from "./versions.js";

const ROOT = "/folder";
const IDLE = 400; // ms without a request, after which Python gets ready for later ones
let pyodide, keepBytecode, bridge, mirror, isShared, idling;
let [queue, pulledAt] = [Promise.resolve(), 0];
let failed = null; // the request whose failure is on show

// Python waits for the answer, which only this old interface allows.
function carry(method, url, headers, body) {
  const request = new XMLHttpRequest();
  try {
    request.open(method, url, false);
    request.timeout = 30000;
    for (const [name, value] of JSON.parse(headers)) request.setRequestHeader(name, value);
    request.send(body);
  } catch {
    return "null";
  }
  return JSON.stringify([request.status, request.getAllResponseHeaders(), request.responseText]);
}

function taken(proxy) {
  const value = proxy.toJs({ create_pyproxies: false });
  proxy.destroy();
  return value;
}

const jobs = {
  async start({ listing }) {
    const python = await startPython(listing);
    ({ pyodide, keepBytecode } = python);
    const { Bridge } = pyodide.pyimport("c8site.web.browser.bridge");
    bridge = Bridge(ROOT, `${SCOPE}run`, listing.github, carry, python.keptFiles);
  },

  async open({ folder, isPicked }) {
    [mirror, isShared] = [new Mirror(pyodide.FS, ROOT, folder), isPicked];
    await mirror.pull();
    await mirror.pull(true);
    bridge.start_site();
    await mirror.push();
  },

  isBetweenEvents: () => bridge.is_between_events(),

  async request({ method, url, headers, body }) {
    const isChange = !["GET", "HEAD"].includes(method);
    const isNews = isChange || !failed?.isChange; // that a change was lost stays on show until the next one
    try {
      if (isShared && (isChange || failed || performance.now() - pulledAt > 200)) {
        const saved = (await mirror.pull()).find((path) => /^events\/.*\.xlsx$/i.test(path));
        if (saved && pyodide.FS.analyzePath(`${ROOT}/${saved}`).exists) postMessage({ outside: saved });
        pulledAt = performance.now();
      }
      const [status, fields, data] = taken(bridge.answer(method, url, JSON.stringify(headers), new Uint8Array(body)));
      await mirror.push();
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

function prepareIn(pause) {
  clearTimeout(idling);
  idling = setTimeout(() => (queue = queue.then(prepare).catch(console.error)), pause);
}

function prepare() {
  if (bridge.prepare()) return prepareIn(10);
  const data = bridge.new_bytecode();
  if (data) keepBytecode(taken(data));
}

onmessage = ({ data: { job = "request", ...values }, ports: [port] }) => {
  queue = queue.then(async () => {
    try {
      port.postMessage((await jobs[job](values)) ?? null);
    } catch (error) {
      port.postMessage({ error: { name: error.name, message: error.message, said: error.said } });
    }
    if (bridge) prepareIn(IDLE);
  });
};
