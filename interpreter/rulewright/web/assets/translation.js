// The Translation view: each entry is checked as it is typed, and saved when its box is left.
// The application's word on the entries comes in `#states`, and in its answers to `send`.

import { parsed, plain } from "./addresses.js";
import { all, byId, find, maybe, must, present } from "./dom.js";
import { here, href, request } from "./host.js";

/** @typedef {{ text: string, status: string, remarks: string }} State */
/** @typedef {State & { refusal?: "conflict" | "fault", theirs?: State }} Answer */
/**
 * Typing that is not saved yet. `seen` is what the entry held when it began.
 * @typedef {{ text: string, seen: string, overrules: string, context: string, source: string }} Draft
 */

const CHECK_AFTER = 120; // ms without a key
const AT_REST = 4000; // ms without a key or a save, after which the rest of the page may catch up

/** @type {Map<string, State>} */ let saved = new Map();
/** @type {Map<string, Draft>} */ let drafts = new Map();
/** @type {Map<string, Answer>} */ const refused = new Map();
/** @type {Set<string>} */ const heldBack = new Set(); // the refused entries that have kept the reader from leaving
/** @type {Map<string, HTMLElement>} */ let rows = new Map();
/** @type {WeakMap<HTMLElement, string>} */ const remarksShown = new WeakMap();
/** @type {HTMLElement | null} */ let holder = null;
/** @type {HTMLElement | null} */ let typedIn = null; // the row whose box had the focus last
/** @type {HTMLElement | null} */ let statesRead = null;
/** @type {Promise<unknown>} */ let queue = Promise.resolve();
let [waiting, lastActive, timer, isComposing] = [0, -Infinity, 0, false];
let toCheck = ""; // the entry that the timer is for

const idOf = (/** @type {HTMLElement} */ row) => row.dataset.entry ?? "";
const boxOf = (/** @type {HTMLElement} */ row) => must(HTMLTextAreaElement, byId(`text-${idOf(row)}`));
const sourceOf = (/** @type {HTMLElement} */ row) => byId(`source-${idOf(row)}`).textContent ?? "";
const isShown = (/** @type {HTMLElement} */ row) => !row.hidden && !("leftOut" in row.dataset);

/** @param {Event} event */
const rowOf = ({ target }) => maybe(HTMLElement, maybe(Element, target)?.closest(".pair"));

/** @param {Event} event */
const typedRow = (event) => (event.target instanceof HTMLTextAreaElement && !event.target.readOnly ? rowOf(event) : null);

// Drafts, each under a key of its own, so that two windows do not undo each other's.

let prefix = "";

function storedDrafts() {
  const keys = Object.keys(localStorage).filter((key) => key.startsWith(prefix));
  return new Map(keys.map((key) => [key.slice(prefix.length), JSON.parse(localStorage.getItem(key) ?? "")]));
}

/** @param {string} id @param {Draft} draft */
function keep(id, draft) {
  drafts.set(id, draft);
  rows.get(id)?.toggleAttribute("data-unsaved", true);
  localStorage.setItem(prefix + id, JSON.stringify(draft));
}

/** @param {string} id */
function forget(id) {
  drafts.delete(id);
  refused.delete(id);
  heldBack.delete(id);
  rows.get(id)?.toggleAttribute("data-unsaved", false);
  localStorage.removeItem(prefix + id);
}

/** @param {HTMLElement} row @param {string} text */
function note(row, text) {
  const id = idOf(row);
  const begun = { seen: saved.get(id)?.text ?? "", overrules: "", context: row.dataset.context ?? "", source: sourceOf(row) };
  keep(id, { ...(drafts.get(id) ?? begun), text });
}

// What is shown

/** @param {HTMLElement} row @param {{ status?: string, remarks: string }} state */
function paint(row, { status, remarks }) {
  if (status && row.dataset.status !== status) {
    row.dataset.status = status;
    present(find(".status", row)).textContent = byId(`only-${status}`).children[0].textContent;
    boxOf(row).ariaInvalid = String(status === "faulty");
  }
  if ((remarksShown.get(row) ?? "") !== remarks) {
    remarksShown.set(row, remarks);
    byId(`remarks-${idOf(row)}`).innerHTML = remarks;
  }
}

/** @param {HTMLElement} row */
function showSaved(row) {
  const [state, box] = [saved.get(idOf(row)), boxOf(row)];
  if (!state) return;
  if (box.value !== state.text) box.value = state.text;
  fit(box);
  paint(row, state);
}

/** Where the browser does not size a box by its text. @param {HTMLTextAreaElement} box */
function fit(box) {
  if (!CSS.supports("field-sizing", "content")) box.rows = box.value.split("\n").reduce((sum, line) => sum + 1 + Math.floor(line.length / 40), 0);
}

/** An optional text is asked of nobody, unless it has a mistake. @param {HTMLElement} row @param {string} only */
function belongs({ dataset }, only) {
  if (only === "optional") return "optional" in dataset;
  if (only === "all") return !("optional" in dataset);
  return dataset.status === only && (only === "faulty" || only === "stale" || !("optional" in dataset));
}

const filters = () => all(HTMLElement, "[data-only]");

function count() {
  /** @type {Record<string, number>} */ const counts = {};
  for (const button of filters()) {
    const only = button.dataset.only ?? "";
    counts[only] = [...rows.values()].filter((row) => belongs(row, only)).length;
    if (button.children[1].textContent !== String(counts[only])) button.children[1].textContent = String(counts[only]);
    button.hidden = !counts[only] && button.ariaPressed !== "true" && (only === "faulty" || only === "optional");
  }
  Object.assign(byId("done"), { max: counts.all || 1, value: counts.translated });
  byId("finished").hidden = counts.translated < counts.all;
  byId("of-faults").hidden = ![...saved.values()].some((state) => state.status === "faulty");
}

/** What Find looks in. It is not renewed as a box is typed in. @param {HTMLElement} row */
function index(row) {
  row.dataset.words = `${row.dataset.owner}\n${sourceOf(row)}\n${boxOf(row).value}`;
}

/** Rows come and go only here, and so never under the typist's hands. @param {string} only */
function filter(only) {
  for (const button of filters()) button.ariaPressed = String(button.dataset.only === only);
  for (const [id, row] of rows) {
    row.toggleAttribute("data-left-out", !belongs(row, only) && !drafts.has(id));
    index(row);
  }
  byId("no-texts").hidden = Boolean(find(".pair:not([data-left-out])"));
  byId("find").dispatchEvent(new Event("input", { bubbles: true }));
}

function filterAsked() {
  const only = parsed(here()).searchParams.get("only");
  return filters().find((button) => button.dataset.only === only)?.dataset.only ?? "all";
}

// Talking to the application, one request at a time

/**
 * @param {"check" | "save"} what
 * @param {() => string[]} which the entries, as they are when its turn has come
 * @returns {Promise<boolean>} false if any was refused, or there was no answer
 */
function send(what, which) {
  const [file, action] = [prefix, holder?.dataset.action];
  const turn = queue.then(async () => {
    const wanted = new Set(which());
    const sent = new Map([...drafts].filter(([id]) => wanted.has(id)));
    if (!sent.size || !action || file !== prefix) return true;
    const body = new URLSearchParams({ do: what });
    for (const [entry, draft] of sent) for (const [name, value] of Object.entries({ entry, ...draft })) body.append(name, value);
    /** @type {Record<string, Answer>} */
    const answers = await (await request(action, { method: "POST", body })).json();
    if (file !== prefix) return true;
    for (const [id, draft] of sent) if (id in answers) (what === "save" ? afterSave : afterCheck)(id, draft, answers[id]);
    count();
    return !Object.values(answers).some((answer) => answer.refusal);
  });
  waiting += 1;
  const ended = turn.catch(() => false).finally(() => {
    waiting -= 1;
    lastActive = performance.now();
  });
  queue = ended;
  return ended;
}

/** @param {string} id @param {Draft} sent @param {Answer} answer */
function afterCheck(id, sent, answer) {
  const row = rows.get(id);
  if (row && drafts.get(id)?.text === sent.text && !refused.get(id)?.theirs) paint(row, answer);
}

/** @param {string} id @param {Draft} sent @param {Answer} answer */
function afterSave(id, sent, answer) {
  const [row, draft] = [rows.get(id), drafts.get(id)];
  if (answer.refusal) {
    refused.set(id, answer);
    if (answer.theirs) saved.set(id, answer.theirs);
  } else {
    refused.delete(id);
    saved.set(id, answer);
    if (draft && draft.text !== sent.text) keep(id, { ...draft, seen: answer.text, overrules: "" });
    else forget(id);
  }
  if (row) paint(row, answer);
}

/** All but those that wait for the typist's choice, and the one that is being typed. */
function save({ evenTyped = false } = {}) {
  const isTyped = (/** @type {string} */ id) => document.hasFocus() && document.activeElement?.id === `text-${id}`;
  const due = [...drafts.keys()].filter((id) => !refused.get(id)?.theirs && (evenTyped || !isTyped(id)));
  if (due.includes(toCheck)) clearTimeout(timer);
  return send("save", () => due.filter((id) => !refused.get(id)?.theirs && !(isComposing && isTyped(id))));
}

// The typist

/** @param {HTMLElement} row */
function typed(row) {
  const [id, box] = [idOf(row), boxOf(row)];
  lastActive = performance.now();
  clearTimeout(timer);
  fit(box);
  note(row, box.value);
  if (isComposing) return;
  if (box.value === saved.get(id)?.text && !waiting) { // as it was, so a stale one stays stale
    forget(id);
    showSaved(row);
    count();
  } else {
    toCheck = id;
    timer = setTimeout(() => send("check", () => (isComposing ? [] : [id])), CHECK_AFTER);
  }
}

/** @param {HTMLElement} row */
function attend(row) {
  row.hidden = false;
  delete row.dataset.leftOut;
  boxOf(row).focus({ preventScroll: true });
  boxOf(row).scrollIntoView({ block: "nearest" });
}

/** The next that is unfinished, going round at the end. @param {HTMLElement} row */
function goOn(row) {
  const every = [...rows.values()];
  const others = [...every.slice(every.indexOf(row) + 1), ...every.slice(0, every.indexOf(row))];
  const next = others.find((one) => isShown(one) && (one.dataset.status !== "translated" || refused.has(idOf(one))));
  save({ evenTyped: true });
  if (next) attend(next);
}

/** @param {HTMLElement} row */
function accept(row) {
  if (row.dataset.status === "stale" && !drafts.has(idOf(row))) note(row, saved.get(idOf(row))?.text ?? "");
}

/** @param {HTMLElement} row @param {string} text */
function insert(row, text) {
  const box = boxOf(row);
  box.focus();
  box.setRangeText(text, box.selectionStart, box.selectionEnd, "end");
  typed(row);
}

/** @param {HTMLElement} row @param {HTMLElement} button */
function press(row, button) {
  const [id, does] = [idOf(row), button.dataset.does];
  const draft = drafts.get(id);
  if (does === "insert" || does === "copy") return insert(row, does === "copy" ? sourceOf(row) : (button.textContent ?? ""));
  boxOf(row).focus(); // the button is about to go
  if (does === "yield") {
    forget(id);
    showSaved(row);
    return count();
  }
  if (does === "overrule" && draft) keep(id, { ...draft, seen: refused.get(id)?.theirs?.text ?? "", overrules: "yes" });
  if (does === "confirm") accept(row);
  refused.delete(id);
  save({ evenTyped: true });
}

document.addEventListener("input", (event) => {
  const row = typedRow(event);
  if (row) typed(row);
});

document.addEventListener("compositionstart", (event) => {
  isComposing = Boolean(typedRow(event));
});

document.addEventListener("compositionend", (event) => {
  const row = typedRow(event);
  isComposing = false;
  if (row) typed(row);
});

document.addEventListener("focusin", (event) => {
  const row = typedRow(event);
  typedIn = row;
  if (row) byId(`remarks-${idOf(row)}`).ariaLive = "polite";
  if (!holder || event.target !== byId("find")) return;
  rows.forEach(index);
});

document.addEventListener("focusout", (event) => {
  if (!typedRow(event)) return;
  isComposing = false;
  setTimeout(save); // by then a box that was swapped has its focus back
});

document.addEventListener("keydown", (event) => {
  // Safari ends a composition before it tells of the Enter that ended it, but gives that key 229.
  if (!holder || event.key !== "Enter" || event.shiftKey || event.isComposing || event.keyCode === 229) return;
  const row = typedRow(event);
  const found = event.target === byId("find") && [...rows.values()].find(isShown);
  if (row || found) event.preventDefault();
  if (found) attend(found);
  if (!row || event.repeat) return;
  if (event.ctrlKey || event.metaKey) accept(row);
  goOn(row);
});

document.addEventListener("mousedown", (event) => {
  if (maybe(Element, event.target)?.matches(".pair .aids button")) event.preventDefault(); // the box keeps its caret
});

document.addEventListener("click", (event) => {
  const button = maybe(Element, event.target)?.closest("button");
  const row = rowOf(event);
  if (row && button) press(row, button);
  if (!button?.dataset.only) return;
  const address = parsed(here());
  address.searchParams.set("only", button.dataset.only);
  history.replaceState(null, "", href(plain(address.href)));
  filter(button.dataset.only);
  count();
});

// What the page asks of a view

/**
 * If the author has reworded the very text that is being translated, the typing moves to its new row.
 * @param {HTMLElement} old
 * @param {Map<string, HTMLElement>} before
 */
function followRewording(old, before) {
  const news = [...rows.values()].filter((row) => !before.has(idOf(row)) && row.dataset.owner === old.dataset.owner);
  if (rows.has(idOf(old)) || news.length !== 1) return;
  const draft = drafts.get(idOf(old));
  if (draft) note(news[0], draft.text);
  forget(idOf(old));
  queueMicrotask(() => attend(news[0])); // after the page has put the focus where it thinks best
}

export function shown() {
  const states = document.getElementById("states");
  if (holder?.isConnected && byId(`only-${filterAsked()}`).ariaPressed !== "true") filter(filterAsked());
  if (states === statesRead) return;
  statesRead = states;
  const isNew = holder !== (states?.parentElement ?? null);
  holder = states?.parentElement ?? null;
  saved = new Map(Object.entries(JSON.parse(states?.textContent ?? "{}")));
  const [before, file] = [rows, prefix];
  if (isNew) {
    rows = new Map(all(HTMLElement, ".pair[data-entry]").map((row) => [idOf(row), row]));
    prefix = `translation ${document.documentElement.dataset.setup} ${holder?.dataset.file} `;
    drafts = holder ? storedDrafts() : new Map();
    refused.clear();
    heldBack.clear();
  }
  if (!holder) return;
  if (isNew && typedIn && file === prefix) followRewording(typedIn, before);
  for (const [id, row] of rows) {
    const draft = drafts.get(id);
    if (isNew || !draft) showSaved(row);
    if (isNew && draft) {
      boxOf(row).value = draft.text;
      row.toggleAttribute("data-unsaved", true);
    }
  }
  if (isNew) {
    filter(filterAsked());
    send("check", () => [...drafts.keys()]);
    send("save", () => [...drafts.keys()].filter((id) => !rows.has(id))); // its source has changed
  }
  count();
}

/** A refusal holds the reader back once. The typing is kept in any case. */
export async function leave() {
  if (!holder) return true;
  await save({ evenTyped: true });
  const row = rows.get([...refused.keys()].find((id) => rows.has(id) && !heldBack.has(id)) ?? "");
  for (const id of refused.keys()) heldBack.add(id);
  if (row) attend(row);
  return !row;
}

export const isBusy = () => Boolean(holder) && (isComposing || waiting > 0 || performance.now() - lastActive < AT_REST);
