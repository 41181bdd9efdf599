// Starts Python, with its libraries and with the bytecode that an earlier visit kept.
import { loadPyodide } from "./pyodide.mjs";
import { SCOPE, cacheOf } from "./versions.js";

const BYTECODE = "/bytecode";
const KEPT = `${SCOPE}bytecode.tar`;

async function inflated(name) {
  const { body } = await fetch(name);
  return new Response(body.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
}

// Python's own tarfile can't do this, since it is among the files.
function untar(FS, buffer, folder) {
  const [bytes, decoder, made] = [new Uint8Array(buffer), new TextDecoder(), new Set()];
  const field = (start, size) => decoder.decode(bytes.subarray(start, start + size)).split("\0", 1)[0];
  let count = 0;
  for (let at = 0; bytes[at]; count++) {
    const path = [folder, field(at + 345, 155), field(at, 100)].filter(Boolean).join("/");
    const [size, parent] = [parseInt(field(at + 124, 12), 8), path.slice(0, path.lastIndexOf("/"))];
    if (!made.has(parent)) FS.mkdirTree(parent);
    made.add(parent);
    FS.writeFile(path, bytes.subarray(at + 512, at + 512 + size), { canOwn: true });
    FS.utime(path, 1e12, 1e12); // bytecode holds only for a source with the same date
    at += 512 + Math.ceil(size / 512) * 512;
  }
  return count;
}

export async function startPython(listing) {
  const cache = await caches.open(cacheOf(listing));
  const sources = Promise.all(["libraries.tgz", "c8site.tgz"].map(inflated));
  const kept = cache.match(KEPT).then((response) => response?.arrayBuffer());
  const library = `/lib/python${listing.python}`;
  let keptFiles = 0;
  const pyodide = await loadPyodide({
    env: { PYTHONPATH: library, PYTHONPYCACHEPREFIX: BYTECODE },
    async fsInit(FS) {
      for (const buffer of await sources) untar(FS, buffer, library);
      if (await kept) keptFiles = untar(FS, await kept, BYTECODE);
    },
  });
  pyodide.runPython("import sys; sys.dont_write_bytecode = False");
  // Where there is no room for it, the next start is only slower.
  return { pyodide, keptFiles, keepBytecode: (data) => cache.put(KEPT, new Response(data)).catch(() => {}) };
}
