// Serves the version in use from its cache, and carries the desk's requests to the tab that runs Python.
// A browser replaces this file whenever it likes, so it holds nothing that belongs to one version.
const SCOPE = self.registration.scope;
const RUN = `${SCOPE}run/`;
const NAME = `c8site ${SCOPE}`;

self.addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.url.startsWith(RUN)) event.respondWith(fromDesk(request));
  else if (request.url === `${SCOPE}this-tab`) event.respondWith(new Response(event.clientId));
  else if (request.url.startsWith(SCOPE)) event.respondWith(fromCache(request));
});

async function fromCache(request) {
  const inUse = await caches.match(`${SCOPE}in-use`, { cacheName: NAME });
  const address = new URL(request.url);
  if (request.mode === "navigate") address.search = address.hash = "";
  if (address.href === SCOPE) address.pathname += "index.html";
  return (inUse && (await caches.match(address, { cacheName: await inUse.text() }))) || fetch(request);
}

// That tab names itself in a lock, which goes when the tab does. A lock's own `clientId` is of another kind in Chromium.
async function runningTab() {
  const prefix = `${NAME} tab `;
  return (await navigator.locks.query()).held.find((lock) => lock.name.startsWith(prefix))?.name.slice(prefix.length);
}

async function fromDesk(request) {
  const id = await runningTab();
  const tab = id && (await self.clients.get(id));
  if (!tab && request.destination === "document" && request.method === "GET") {
    return Response.redirect(`${SCOPE}#${request.url.slice(RUN.length)}`);
  }
  if (!tab) return gone();
  const { method, url } = request;
  const message = { method, url, headers: [...request.headers], body: await request.arrayBuffer() };
  // A port of its own, since a form may hold a token, and other sites at this origin could hear a broadcast.
  const { port1, port2 } = new MessageChannel();
  const { promise, resolve } = Promise.withResolvers();
  port1.onmessage = ({ data }) => resolve(data);
  tab.postMessage(message, [port2, message.body]);
  const watch = setInterval(async () => (await runningTab()) === id || resolve(null), 500);
  const answer = await promise;
  clearInterval(watch);
  port1.close();
  if (!answer) return gone();
  // The desk's own tab shows the reason, and its page stays as it is, with what was typed.
  if (answer.failed && request.destination === "iframe") return new Response(null, { status: 204 });
  return new Response([204, 304].includes(answer.status) ? null : answer.body, answer);
}

function gone() {
  const text = "The desk’s tab was closed or reloaded. When it is back, look whether this was recorded.";
  return new Response(text, { status: 503, headers: { "Content-Type": "text/plain; charset=utf-8" } });
}
