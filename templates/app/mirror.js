// Keeps Python's copy of the site folder in step with the real one, a file at a time.
// Pyodide's own way, `syncfs`, would delete the files that other programs add.
import { said } from "./troubles.js";

const STATE = ".c8site/";
const UNDO = ".c8site/undo";
const PASSED_OVER = /^(site|\.git|\.venv|node_modules)$|\.crswap$/;
const MOST_FILES = 5000;
const EIO = 29;

const stampOf = (file) => file && `${file.lastModified} ${file.size}`;
const folderOf = (path) => path.slice(0, path.lastIndexOf("/") + 1);
const absent = (error) => {
  if (error.name !== "NotFoundError") throw error;
};

export class Mirror {
  #known = new Map(); // by path: the real file, and Python's, as they were when last equal

  constructor(FS, root, handle) {
    Object.assign(this, { FS, root, handle });
    FS.mkdirTree(root);
  }

  // Takes in what differs in the real folder, and gives those paths. The many copies for undo are looked at only then.
  async pull(withUndo = false) {
    const real = new Map();
    await this.#list(this.handle, "", real, withUndo);
    const paths = new Set([...real.keys(), ...this.#known.keys()]);
    const changed = [...paths].filter((path) =>
      (withUndo || !path.startsWith(`${UNDO}/`)) && stampOf(real.get(path)) !== stampOf(this.#known.get(path)?.file));
    for (const path of changed) this.#place(path, real.get(path));
    if (changed.length && !withUndo) await this.pull(true);
    return changed;
  }

  // Stores what Python has changed. If that fails, Python's copy goes back to what is stored.
  async push() {
    const own = new Map(this.#nodes(this.FS.lookupPath(this.root).node, ""));
    const isSame = (path, known = this.#known.get(path), node = own.get(path)) =>
      known?.node === node && known.time === node.mtime;
    // The way back is stored before the change, and nothing is deleted until all is written.
    const turn = (path) => (own.has(path) ? (path.startsWith(STATE) ? 0 : 1) : (path.startsWith(STATE) ? 3 : 2));
    const changed = [...new Set([...own.keys(), ...this.#known.keys()])].filter((path) => !isSame(path));
    try {
      for (const step of [0, 1, 2, 3]) {
        const results = await Promise.allSettled(
          changed.filter((path) => turn(path) === step).map((path) => this.#store(path, own.get(path))));
        const failed = results.find((result) => result.status === "rejected");
        if (failed && step < 3) throw failed.reason;
      }
    } finally {
      for (const path of changed) if (own.has(path) || this.#known.has(path)) {
        if (!isSame(path)) this.#place(path, this.#known.get(path)?.file);
      }
    }
  }

  async #list(folder, prefix, found, withUndo) {
    const work = [];
    for await (const entry of folder.values()) {
      const path = prefix + entry.name;
      if (PASSED_OVER.test(path) || (path === UNDO && !withUndo)) continue;
      if (!withUndo && found.size + work.length > MOST_FILES) {
        throw said(`This folder has more than ${MOST_FILES.toLocaleString("en")} files. Pick one that holds only your site.`);
      }
      if (entry.kind === "directory") this.FS.mkdirTree(`${this.root}/${path}`);
      const reading = entry.kind === "file"
        ? entry.getFile().then((file) => found.set(path, file))
        : this.#list(entry, `${path}/`, found, withUndo);
      work.push(reading.catch(absent)); // it was deleted just now
    }
    await Promise.all(work);
  }

  *#nodes(folder, prefix) {
    for (const [name, node] of Object.entries(folder.contents)) {
      if (this.FS.isDir(node.mode)) yield* this.#nodes(node, `${prefix}${name}/`);
      else yield [prefix + name, node];
    }
  }

  // A file is read only when Python opens it, so a club's whole past costs little at the start.
  #place(path, file) {
    const { FS } = this;
    const place = `${this.root}/${path}`;
    if (FS.analyzePath(place).exists) FS.unlink(place);
    this.#known.delete(path);
    if (!file) return;
    FS.mkdirTree(folderOf(place));
    const node = Object.assign(FS.create(place), { usedBytes: file.size, mtime: file.lastModified });
    let contents;
    const read = () => {
      try {
        return new Uint8Array(new FileReaderSync().readAsArrayBuffer(file));
      } catch {
        throw new FS.ErrnoError(EIO);
      }
    };
    Object.defineProperty(node, "contents", { get: () => (contents ??= read()), set: (given) => (contents = given) });
    this.#known.set(path, { file, node, time: node.mtime });
  }

  async #store(path, node) {
    const names = path.split("/");
    const name = names.pop();
    let folder = this.handle;
    for (const part of names) folder = await folder.getDirectoryHandle(part, { create: true });
    const existing = await folder.getFileHandle(name).catch(absent);
    const requireUnchanged = async () => {
      if (stampOf(await existing?.getFile()) === stampOf(this.#known.get(path)?.file)) return;
      throw said(`Another program changed ${path} just now, so it was left alone. Look again, then try again.`);
    };
    if (!node) {
      if (existing) await requireUnchanged().then(() => folder.removeEntry(name));
      return this.#known.delete(path);
    }
    const handle = existing ?? (await folder.getFileHandle(name, { create: true }));
    let draft;
    try {
      draft = await handle.createWritable(); // the file is replaced when this is closed, whole or not at all
      await draft.write(this.FS.readFile(`${this.root}/${path}`));
      await requireUnchanged();
      await draft.close();
    } catch (error) {
      await draft?.abort().catch(() => {});
      if (!existing) await folder.removeEntry(name).catch(() => {});
      throw error;
    }
    this.#known.set(path, { file: await handle.getFile(), node, time: node.mtime });
  }
}
