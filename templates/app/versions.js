// Each version of the page has a cache of its own. One of them is in use, and only `use` changes which.
export const SCOPE = new URL("./", import.meta.url).href;
export const NAME = `c8site ${SCOPE}`;
const [IN_USE, LISTING] = [`${SCOPE}in-use`, `${SCOPE}files.json`];
const TYPES = {
  css: "text/css", html: "text/html; charset=utf-8", js: "text/javascript", json: "application/json",
  mjs: "text/javascript", png: "image/png", svg: "image/svg+xml", wasm: "application/wasm",
};

export const cacheOf = (listing) => `${NAME} ${listing.build}`;
const listingIn = async (cacheName) => (await caches.match(LISTING, { cacheName }))?.json();
const ownCaches = async () => (await caches.keys()).filter((name) => name.startsWith(`${NAME} `));

export async function inUse() {
  const pointer = await caches.match(IN_USE, { cacheName: NAME });
  return pointer && listingIn(await pointer.text());
}

// A version that is whole, and not in use yet.
export async function waiting(current) {
  const name = (await ownCaches()).findLast((name) => name !== cacheOf(current));
  return name && listingIn(name);
}

export async function use(listing) {
  await (await caches.open(NAME)).put(IN_USE, new Response(cacheOf(listing)));
  await keepOnly(listing);
}

async function keepOnly(...listings) {
  for (const name of await ownCaches()) if (!listings.map(cacheOf).includes(name)) await caches.delete(name);
}

// The version that the host has now. Its listing is stored last, so only a whole version has one.
export async function download(current, progress = () => {}) {
  const listing = await (await fetched(`${LISTING}?newest`, { cache: "no-store" })).json();
  await keepOnly(listing, current ?? listing);
  if (await listingIn(cacheOf(listing))) return listing;
  const [cache, files] = [await caches.open(cacheOf(listing)), Object.entries(listing.files)];
  const total = files.reduce((sum, [, file]) => sum + file.size, 0);
  let done = 0;
  await Promise.all(files.map(async ([name, { sha256: hash }]) => {
    const same = current?.files[name]?.sha256 === hash;
    const kept = same && (await caches.match(SCOPE + name, { cacheName: cacheOf(current) }));
    const data = kept ? await kept.arrayBuffer() : await checked(name, hash, (size) => progress((done += size), total));
    const headers = { "Content-Type": TYPES[name.split(".").pop()] ?? "application/octet-stream" };
    // A worker takes its policy from the headers of its script, which a static host can't be told to send.
    if (name === "worker.js") headers["Content-Security-Policy"] = listing.policy;
    await cache.put(SCOPE + name, new Response(data, { headers }));
  }));
  await cache.put(LISTING, Response.json(listing));
  return listing;
}

const failure = () => new DOMException("the download failed", "NetworkError");

async function fetched(address, options) {
  const response = await fetch(address, options).catch(() => null);
  if (!response?.ok) throw failure();
  return response;
}

export async function sha256(data) {
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", data));
  return [...digest].map((byte) => byte.toString(16).padStart(2, "0")).join("");
}

async function checked(name, hash, count) {
  const response = await fetched(`${SCOPE}${name}?${hash}`, { cache: "no-store" });
  const counter = new TransformStream({
    transform(chunk, out) {
      count(chunk.length);
      out.enqueue(chunk);
    },
  });
  const data = await new Response(response.body.pipeThrough(counter)).arrayBuffer().catch(() => new ArrayBuffer());
  if ((await sha256(data)) !== hash) throw failure();
  return data;
}
