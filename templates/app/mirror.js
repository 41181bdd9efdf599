// Keeps Python's copy of the site folder in step with the real one, a file at a time.
// Pyodide's own way, `syncfs`, would delete the files that other programs add.
import { DRAFTS, folderFor, writeInPlace } from "./in_place.js";
import { errorSaying } from "./troubles.js";
import { sha256 } from "./versions.js";

const STATE = ".c8site/";
const UNDO = /^\.c8site\/(site-)?undo\//;
const WAY_BACK = /^\.c8site\/(site-undo\/|undo\/.*\/\d+\.\w+$)/;
const [CHANGE, JOURNAL] = [".c8site/change", "journal.json"];
const PASSED_OVER = ["site", ".git", ".venv", "node_modules", DRAFTS];
const MOST_FILES = 5000;
const EIO = 29;

const stampOf = (file) => file && `${file.lastModified} ${file.size}`;
const folderOf = (path) => path.slice(0, path.lastIndexOf("/") + 1);
const digest = async (data) => (await sha256(data)).slice(0, 16);
const absent = (error) => {
  if (error.name !== "NotFoundError") throw error;
};

export class Mirror {
  #known = new Map(); // by path: the real file, and Python's, as they were when last equal

  // Other programs can write to a folder that `isShared`.
  constructor(FS, root, handle, isShared) {
    Object.assign(this, { FS, root, handle, isShared });
    FS.mkdirTree(root);
  }

  // Takes in what differs in the real folder, and gives those paths. The many copies for undo are looked at only then.
  async pull(withUndo = false) {
    const real = new Map();
    await this.#list(this.handle, "", real, withUndo);
    const paths = new Set([...real.keys(), ...this.#known.keys()]);
    const changed = [...paths].filter((path) =>
      (withUndo || !UNDO.test(path)) && stampOf(real.get(path)) !== stampOf(this.#known.get(path)?.file));
    for (const path of changed) this.#place(path, real.get(path));
    if (changed.length && !withUndo) await this.pull(true);
    return changed;
  }

  // Stores what Python has changed, and gives those paths. If that fails, Python's copy goes back to what is stored.
  async push() {
    const changed = this.#changed();
    const isThere = (path) => this.FS.analyzePath(`${this.root}/${path}`).exists;
    const own = changed.filter((path) => !path.startsWith(STATE));
    const needsJournal = own.length > 1 && !this.#known.has(`${CHANGE}/${JOURNAL}`); // with one there, Python is taking a change back
    try {
      // The way back is stored before the change, and nothing is deleted until all is written.
      await this.#storeAll(changed.filter((path) => WAY_BACK.test(path) && isThere(path)));
      if (needsJournal) await this.#writeJournal(own);
      await this.#storeAll(own.filter(isThere));
      await this.#storeAll(own.filter((path) => !isThere(path)));
      if (this.#known.has(`${CHANGE}/${JOURNAL}`)) await this.#dropJournal();
      // Then the records of it. The change is made by now, so it must not be reported as failed.
      await this.#storeAll(this.#changed()).catch((error) => own.length || Promise.reject(error));
    } finally {
      if (changed.length) this.revert();
    }
    return own;
  }

  revert() {
    for (const path of this.#changed()) this.#place(path, this.#known.get(path)?.file);
  }

  #changed() {
    const own = new Map(this.#nodes(this.FS.lookupPath(this.root).node, ""));
    const isSame = (known, node) => known?.node === node && known.time === node.mtime;
    return [...new Set([...own.keys(), ...this.#known.keys()])].filter((path) => !isSame(this.#known.get(path), own.get(path)));
  }

  async #storeAll(paths) {
    const failed = (await Promise.allSettled(paths.map((path) => this.#store(path)))).find((result) => result.reason);
    if (failed) throw failed.reason;
  }

  // In the form that c8site/transaction.py reads. If the change is cut off, Python puts every file back as it was.
  async #writeJournal(paths) {
    const { FS, root } = this;
    const [files, copies] = [[], []];
    FS.mkdirTree(`${root}/${CHANGE}`);
    for (const path of paths) {
      const file = this.#known.get(path)?.file;
      const before = file && new Uint8Array(await file.arrayBuffer());
      const after = FS.analyzePath(`${root}/${path}`).exists && FS.readFile(`${root}/${path}`);
      if (before) {
        copies.push(`${CHANGE}/${files.length}${path.match(/[^/](\.[^./]+)$/)?.[1] ?? ""}`);
        FS.writeFile(`${root}/${copies.at(-1)}`, before);
      }
      files.push([path, before ? await digest(before) : null, after ? await digest(after) : null]);
    }
    await this.#storeAll(copies);
    FS.writeFile(`${root}/${CHANGE}/${JOURNAL}`, JSON.stringify({ files, delete: [] }));
    await this.#store(`${CHANGE}/${JOURNAL}`);
  }

  async #dropJournal() {
    const folder = `${this.root}/${CHANGE}`;
    if (this.FS.analyzePath(folder).exists) {
      for (const name of this.FS.readdir(folder).slice(2)) this.FS.unlink(`${folder}/${name}`);
      this.FS.rmdir(folder);
    }
    await this.#store(`${CHANGE}/${JOURNAL}`);
  }

  async #list(folder, prefix, found, withUndo) {
    const work = [];
    for await (const entry of folder.values()) {
      const path = prefix + entry.name;
      if (PASSED_OVER.includes(path) || path.endsWith(".crswap") || (UNDO.test(`${path}/`) && !withUndo)) continue;
      if (!withUndo && found.size + work.length > MOST_FILES) {
        throw errorSaying(`This folder has more than ${MOST_FILES.toLocaleString("en")} files. Pick one that holds only your site.`);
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

  async #store(path) {
    const node = this.FS.analyzePath(`${this.root}/${path}`).object;
    const [folder, name] = await folderFor(this.handle, path);
    const existing = await folder.getFileHandle(name).catch(absent);
    const requireUnchanged = async () => {
      if (!this.isShared || stampOf(await existing?.getFile()) === stampOf(this.#known.get(path)?.file)) return;
      throw errorSaying(`Another program changed ${path} just now, so it was left alone. Look again, then try again.`);
    };
    if (!node) {
      if (existing) await requireUnchanged().then(() => folder.removeEntry(name));
      this.#known.delete(path);
      return this.#dropEmptyFolder(folderOf(path).slice(0, -1));
    }
    const data = this.FS.readFile(`${this.root}/${path}`);
    if (FileSystemFileHandle.prototype.createWritable) await replaceWhole(folder, name, existing, data, requireUnchanged);
    else await writeInPlace(this.handle, path, existing, data);
    this.#known.set(path, { file: await (await folder.getFileHandle(name)).getFile(), node, time: node.mtime });
  }

  // A folder that Python has deleted goes with its last file.
  async #dropEmptyFolder(path) {
    const isWanted = !path || this.FS.analyzePath(`${this.root}/${path}`).exists;
    if (isWanted || [...this.#known.keys()].some((known) => known.startsWith(`${path}/`))) return;
    const [folder, name] = await folderFor(this.handle, path);
    await folder.removeEntry(name).then(() => this.#dropEmptyFolder(folderOf(path).slice(0, -1)), () => {});
  }
}

// The file is replaced when the stream is closed, whole or not at all.
async function replaceWhole(folder, name, existing, data, requireUnchanged) {
  let draft;
  try {
    draft = await (existing ?? (await folder.getFileHandle(name, { create: true }))).createWritable();
    await draft.write(data);
    await requireUnchanged();
    await draft.close();
  } catch (error) {
    await draft?.abort().catch(() => {});
    if (!existing) await folder.removeEntry(name).catch(() => {});
    throw error;
  }
}
