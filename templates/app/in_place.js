// Writes a file of the browser's own storage where there is no `createWritable`, as in Safari before version 26.
// Such a write changes the file in place, so its old contents first go into a draft, from which they can be put back.
export const DRAFTS = ".drafts";

async function overwrite(handle, ...parts) {
  const access = await handle.createSyncAccessHandle();
  try {
    let at = 0;
    for (const part of parts) {
      if (access.write(part, { at }) < part.length) throw new DOMException("", "QuotaExceededError");
      at += part.length;
    }
    access.truncate(at);
    access.flush();
  } finally {
    access.close();
  }
}

const bytesOf = async (handle) => new Uint8Array(await (await handle.getFile()).arrayBuffer());

export async function folderFor(top, path) {
  const names = path.split("/");
  const name = names.pop();
  for (const part of names) top = await top.getDirectoryHandle(part, { create: true });
  return [top, name];
}

// `existing` is the file's handle, if there is such a file.
export async function writeInPlace(top, path, existing, data) {
  const drafts = await top.getDirectoryHandle(DRAFTS, { create: true });
  const draft = await drafts.getFileHandle(crypto.randomUUID(), { create: true });
  const old = existing ? await bytesOf(existing) : new Uint8Array();
  try {
    const heading = JSON.stringify({ path, size: old.length, isNew: !existing });
    await overwrite(draft, new TextEncoder().encode(`${heading}\n`), old);
    const [folder, name] = await folderFor(top, path);
    await overwrite(await folder.getFileHandle(name, { create: true }), data);
  } catch (error) {
    await putBack(top, draft);
    await drafts.removeEntry(draft.name);
    throw error;
  }
  await drafts.removeEntry(draft.name);
}

// Takes back the writes that a closed tab or a crash cut off.
export async function settleDrafts(top) {
  const drafts = await top.getDirectoryHandle(DRAFTS).catch(() => null);
  if (!drafts) return;
  for await (const draft of drafts.values()) await putBack(top, draft);
  await top.removeEntry(DRAFTS, { recursive: true });
}

// A draft that is not whole was cut off itself, before its file was touched.
async function putBack(top, draft) {
  const bytes = await bytesOf(draft);
  const start = bytes.indexOf(10) + 1;
  const { path, size, isNew } = start ? JSON.parse(new TextDecoder().decode(bytes.subarray(0, start))) : {};
  if (bytes.length - start !== size) return;
  const [folder, name] = await folderFor(top, path);
  if (isNew) await folder.removeEntry(name).catch(() => {});
  else await overwrite(await folder.getFileHandle(name, { create: true }), bytes.subarray(start));
}
