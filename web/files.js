// The game's files. `crates/base/src/files/store/browser.rs` calls these.
// A file in `downloads` goes to the user's disk, one in `opened` came from it, and the rest are kept
// in the browser's local storage, where each is written whole or not at all.

const PREFIX = "tumbletide:";
const opened = new Map();
/** For each lock that this tab has, the function that lets it go. */
const ownLocks = new Map();
let takenLocks = new Set();

/** Reading gives nothing where storage is blocked. The first write then says so. */
function readable() {
  try {
    return localStorage;
  } catch {
    return {};
  }
}

const text = (path) => readable()[PREFIX + path];

export const stored = () =>
  Object.keys(readable()).filter((key) => key.startsWith(PREFIX)).map((key) => key.slice(PREFIX.length)).sort();

/** Gives the reason if the change fails. */
function change(deed) {
  try {
    deed();
  } catch (error) {
    return error.name === "QuotaExceededError"
      ? "the browser's storage is full. What was there is safe. Add ?mode=files to the address to make room"
      : "the browser blocks this page's storage";
  }
}

export function read(path) {
  const found = text(path);
  return opened.get(path) ?? (found === undefined ? undefined : new TextEncoder().encode(found));
}

export function write(path, bytes) {
  if (path.startsWith("downloads/")) return download(path, bytes);
  return change(() => localStorage.setItem(PREFIX + path, new TextDecoder("utf-8", { ignoreBOM: true }).decode(bytes)));
}

export function rename(from, to) {
  return change(() => {
    localStorage.setItem(PREFIX + to, text(from));
    remove(from);
  });
}

export const remove = (path) => localStorage.removeItem(PREFIX + path);

/** A hash of the file, or nothing if there is none. */
export function stamp(path) {
  return read(path)?.reduce((hash, byte) => (Math.imul(hash, 31) + byte) >>> 0, 0);
}

export function list(folder) {
  const inside = stored().filter((path) => path.startsWith(`${folder}/`));
  return [...new Set(inside.map((path) => path.slice(folder.length + 1).split("/")[0]))];
}

export function download(path, bytes) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([bytes]));
  link.download = path.split("/").pop();
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** Gives the path at which a file from the user's disk can be read. */
export async function admit(file) {
  const path = `opened/${file.name}`;
  opened.set(path, new Uint8Array(await file.arrayBuffer()));
  return path;
}

export function claim(lock) {
  if (takenLocks.has(PREFIX + lock) || ownLocks.has(lock)) return false;
  const released = new Promise((release) => ownLocks.set(lock, release));
  navigator.locks?.request(PREFIX + lock, () => released).catch(() => {});
  return true;
}

export function release(lock) {
  ownLocks.get(lock)();
  ownLocks.delete(lock);
}

/** A claim can't wait for an answer, so other tabs' locks are looked at beforehand. */
export async function lookAtLocks() {
  const held = (await navigator.locks?.query().catch(() => {}))?.held ?? [];
  takenLocks = new Set(held.map((lock) => lock.name).filter((name) => !ownLocks.has(name.slice(PREFIX.length))));
}
