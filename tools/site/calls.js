// The calls to the application's worker, one at a time. What the reader asks for goes first, and
// chores wait for a lull. Python cannot be interrupted, so to stop it is to start another worker.

import { followOdds } from "./odds.js";
import { here } from "./place.js";
import { Python } from "./python.js";

const SLOW = 2000; // milliseconds, after which the page offers to stop
const NOTICE = 8000; // for which it tells of an interruption
/** @type {Record<string, number>} */
const LULL = { trial: 0, bot: 400, check: 1500 }; // that each chore waits for

/** @typedef {{name: string, values: unknown[], signal?: AbortSignal | null, resolve: (value: any) => void, reject: (fault: unknown) => void}} Call */

const root = document.documentElement;
const events = new EventTarget();
const otherTabs = new BroadcastChannel("rulewright");
/** @type {Call[]} */
const queue = [];
/** @type {Python | null} */
let python = null;
let isBusy = false;
let chore = "";
let choreTimer = 0;
let noticeTimer = 0;
let isStale = false; // another tab has stored something

export async function start(followsAStop = false) {
  const fresh = new Python();
  try {
    await fresh.boot();
    await fresh.call("open", followsAStop);
  } catch (fault) {
    fresh.end();
    throw fault;
  }
  return (python = fresh);
}

/**
 * A method of `browser.Application`.
 * @param {string} name
 * @param {unknown[]} values
 * @param {AbortSignal | null} [signal]
 * @returns {Promise<any>}
 */
export function call(name, values, signal) {
  return abortable(signal, (resolve, reject) => {
    const fresh = { name, values, signal, resolve, reject };
    const at = isPost(fresh) ? queue.findIndex((other) => !isPost(other)) : -1;
    queue.splice(at < 0 ? queue.length : at, 0, fresh);
    work();
  });
}

/**
 * Until a call has ended that may have changed something.
 * @param {AbortSignal | null} [signal]
 */
export function nextChange(signal) {
  return abortable(signal, (resolve) => events.addEventListener("change", resolve, { once: true }));
}

export function tellOfInterruption() {
  root.classList.add("interrupted");
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => root.classList.remove("interrupted"), NOTICE);
}

/**
 * @param {AbortSignal | null | undefined} signal
 * @param {(resolve: (value: any) => void, reject: (fault: unknown) => void) => void} begin
 */
function abortable(signal, begin) {
  return new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    signal?.addEventListener("abort", () => reject(signal.reason), { once: true });
    begin(resolve, reject);
  });
}

// A key or a click, which goes ahead of a page that is only being kept up to date.
const isPost = (/** @type {Call} */ { name, values }) => name === "respond" && values[0] === "POST";

async function work() {
  if (isBusy) return;
  isBusy = true;
  for (let next; (next = queue.shift()); ) {
    if (!next.signal?.aborted) await make(next).then(next.resolve, next.reject);
  }
  isBusy = false;
}

/** @param {Call} call */
async function make({ name, values }) {
  let slowTimer = 0;
  try {
    const worker = python ?? (await start(true));
    slowTimer = setTimeout(() => root.classList.add("slow"), SLOW);
    const { value, status, storage } = await worker.call("apply", name, values, here());
    root.classList.toggle("unstored", storage.isBehind);
    if (storage.hasWritten) otherTabs.postMessage(null);
    followOdds(status.odds, call);
    if (name !== "stamp" || status.chore !== chore) planChore(status.chore);
    if (name !== "stamp") setTimeout(() => events.dispatchEvent(new Event("change")));
    return value;
  } catch (fault) {
    python?.end();
    python = null;
    followOdds("", call);
    tellOfInterruption();
    setTimeout(() => events.dispatchEvent(new Event("change")));
    throw fault;
  } finally {
    clearTimeout(slowTimer);
    root.classList.remove("slow");
  }
}

function planChore(due = chore) {
  chore = due;
  clearTimeout(choreTimer);
  if (!chore || document.hidden) return;
  choreTimer = setTimeout(() => (isBusy ? planChore() : call("do_chore", [here()]).catch(console.warn)), LULL[chore]);
}

function catchUp() {
  if (!isStale || document.hidden || !python) return;
  isStale = false;
  call("status", [here()]).catch(console.warn);
}

otherTabs.onmessage = () => {
  isStale = true;
  catchUp();
};
document.addEventListener("visibilitychange", () => {
  catchUp();
  planChore();
});
for (const kind of ["keydown", "input"]) document.addEventListener(kind, () => planChore(), { capture: true });
document.addEventListener("click", ({ target }) => {
  if (target instanceof Element && target.closest(".stop-work")) python?.end();
});
addEventListener("beforeunload", (event) => root.classList.contains("unstored") && event.preventDefault());
