// Where the events are: `{folder}` for one that the organizer picked, `{}` for the browser's own storage.
import { NAME, SCOPE } from "./versions.js";

const settled = (target, event) => new Promise((resolve, reject) => {
  target.addEventListener(event, () => resolve(target.result));
  for (const bad of ["error", "abort"]) target.addEventListener(bad, () => reject(target.error));
});

async function stored(mode, act) {
  const opening = indexedDB.open(NAME);
  opening.onupgradeneeded = () => opening.result.createObjectStore("chosen");
  const database = await settled(opening, "success");
  const transaction = database.transaction("chosen", mode);
  const request = act(transaction.objectStore("chosen"));
  await settled(transaction, "complete").finally(() => database.close());
  return request.result;
}

export const remembered = () => stored("readonly", (store) => store.get("place"));
export const remember = (place) => stored("readwrite", (store) => store.put(place, "place"));

// One owner's Pages sites share an origin, and so its storage. Each copy of the page keeps to a folder of its own.
export async function folderOf(place) {
  if (place.folder) return place.folder;
  const name = `c8site${encodeURIComponent(new URL(SCOPE).pathname)}`;
  return (await navigator.storage.getDirectory()).getDirectoryHandle(name, { create: true });
}
