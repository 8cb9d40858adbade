// Downloads and starts the game, and does for it what only a page can. `src/page.rs` calls these.

import * as files from "./files.js";
import start from "./tumbletide.js";
import { WASM_BYTES } from "./size.js";

const LOOK_EVERY_MILLISECONDS = 500;
const [canvas, cover, words, progress] = ["game", "cover", "words", "progress"].map((id) => document.getElementById(id));
const audio = [];
let wantsPointer = false;
let hadPointer = false;
let hasFailed = false;
let chosenPath;

const page = {
  query: () => location.search.slice(1),
  linkTo: (query) => location.href.split(/[?#]/)[0] + (query && `?${query}`),
  showQuery: (query) => history.replaceState(null, "", page.linkTo(query)),
  open: (query) => location.assign(page.linkTo(query)),
  fail(text) {
    if (hasFailed) return;
    hasFailed = true;
    words.textContent = text.charAt(0).toUpperCase() + text.slice(1);
    progress.hidden = true;
    cover.hidden = false;
    page.lockPointer(false);
  },
  lockPointer(isWanted) {
    wantsPointer = isWanted;
    if (isWanted) askForPointer();
    else document.exitPointerLock();
  },
  askForFile() {
    const input = Object.assign(document.createElement("input"), { type: "file", accept: ".toml,.json" });
    input.onchange = async () => (chosenPath = await files.admit(input.files[0]));
    input.click();
  },
  takeFile() {
    const path = chosenPath;
    chosenPath = undefined;
    return path;
  },
};

function askForPointer() {
  if (wantsPointer && !document.pointerLockElement) canvas.requestPointerLock()?.catch(() => {});
}

/** The game pauses when it loses the focus. */
function pause() {
  canvas.blur();
  canvas.focus();
}

function listen() {
  // A browser allows sound and a locked pointer only after a click or a key.
  window.AudioContext = class extends AudioContext {
    constructor(...options) {
      super(...options);
      audio.push(this);
    }
  };
  const wakeAudio = () => audio.forEach((it) => (document.hidden ? it.suspend() : it.resume()).catch(() => {}));
  for (const gesture of ["pointerdown", "keydown"]) {
    addEventListener(gesture, (event) => {
      wakeAudio();
      if (event.key !== "Escape") askForPointer();
    }, true);
  }
  // The game would swallow the keys that reload the page, or reach its address.
  addEventListener("keydown", (event) => {
    const isBrowsers = /^F\d+$/.test(event.key) || ((event.ctrlKey || event.metaKey) && "rl".includes(event.key));
    if (isBrowsers) event.stopPropagation();
  }, true);
  document.addEventListener("visibilitychange", () => {
    wakeAudio();
    if (document.hidden) pause();
  });
  // Esc frees the pointer, and the game never hears that key.
  document.addEventListener("pointerlockchange", () => {
    if (wantsPointer && hadPointer && !document.pointerLockElement) pause();
    hadPointer = Boolean(document.pointerLockElement);
  });
  const stop = () => page.fail("The game has stopped. Reload the page to go on from its last save.");
  addEventListener("error", stop);
  canvas.addEventListener("webglcontextlost", stop);
}

/** The file is compressed, so that a host needs no settings. */
async function download() {
  const response = await fetch("tumbletide.wasm.bin");
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  Object.assign(progress, { max: WASM_BYTES, value: 0 });
  const counter = new TransformStream({
    transform(chunk, onward) {
      progress.value += chunk.length;
      onward.enqueue(chunk);
    },
  });
  const bytes = response.body.pipeThrough(counter).pipeThrough(new DecompressionStream("gzip"));
  return WebAssembly.compileStreaming(new Response(bytes, { headers: { "Content-Type": "application/wasm" } }));
}

function showFiles() {
  progress.hidden = true;
  words.textContent = files.stored().length ? "These are kept in this browser." : "Nothing is kept in this browser.";
  const button = (textContent, onclick) => Object.assign(document.createElement("button"), { textContent, onclick });
  const rows = files.stored().map((path) => {
    const row = document.createElement("li");
    row.append(path, button("Download", () => files.download(path, files.read(path))), button("Delete", () => {
      if (confirm(`Delete ${path} for good?`)) files.remove(path);
      showFiles();
    }));
    return row;
  });
  document.getElementById("files").replaceChildren(...rows);
}

async function play() {
  if (!document.createElement("canvas").getContext("webgl2")) {
    return page.fail("Tumbletide needs WebGL2, which this browser lacks or has turned off. Turn on hardware acceleration, or try another browser.");
  }
  Object.assign(window, { tumbletidePage: page, tumbletideFiles: files });
  const module = await download();
  words.textContent = "Starting…";
  await files.lookAtLocks();
  setInterval(files.lookAtLocks, LOOK_EVERY_MILLISECONDS);
  listen();
  await start({ module_or_path: module });
  cover.hidden = !hasFailed;
  canvas.focus();
}

if (new URLSearchParams(location.search).get("mode") === "files") showFiles();
else play().catch((error) => page.fail(`The game can't be started: ${error.message}`));
