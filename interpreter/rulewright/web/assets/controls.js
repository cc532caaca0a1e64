// The controls that need no word from the server: finding, ticking, copying and the map.

import { all, asField, byId, find, must, present, targetOf } from "./dom.js";

/** @type {Record<string, string>} */
const PLAIN = { ı: "i", ł: "l", ø: "o", đ: "d", ħ: "h", ß: "ss", æ: "ae", œ: "oe", ς: "σ" };

/**
 * Letter case, accents and the kind of kana make no difference.
 * @param {string} text
 */
const folded = (text) =>
  text
    .normalize("NFKD")
    .toLowerCase()
    .replace(/[\u0300-\u036f]/g, "")
    .replace(/[ıłøđħßæœς]/g, (letter) => PLAIN[letter])
    .replace(/[ァ-ヶ]/g, (kana) => String.fromCharCode(kana.charCodeAt(0) - 0x60));

/** @param {HTMLInputElement} input */
function filter(input) {
  const wanted = folded(input.value).trim();
  const holder = byId(input.dataset.filter);
  for (const item of all(HTMLElement, "[data-words]", holder)) {
    item.hidden = Boolean(wanted) && !folded(item.dataset.words || item.textContent).includes(wanted);
  }
  for (const group of all(HTMLElement, ":scope > section, :scope > details", holder)) {
    group.hidden = !group.querySelector("[data-words]:not([hidden])");
  }
  const note = find("[data-unfound]", holder);
  if (note) note.hidden = !wanted || Boolean(holder.querySelector("[data-words]:not([hidden])"));
}

/** @param {HTMLFormElement} form */
function count(form) {
  const boxes = all(HTMLInputElement, "input[type=checkbox]", form);
  const ticked = boxes.filter((box) => box.checked).length;
  for (const box of boxes) box.disabled = !box.checked && ticked >= Number(form.dataset.most);
  must(HTMLButtonElement, find("[data-confirms]", form)).disabled = ticked < Number(form.dataset.fewest);
}

/** @param {HTMLTextAreaElement} area */
async function copy(area) {
  area.select();
  try {
    await navigator.clipboard.writeText(area.value);
    byId(area.dataset.copied).hidden = false;
  } catch {
    area.focus(); // the browser would not allow it, so the text waits, selected
  }
}

const centred = new WeakSet();

/** @param {Element} map */
function centre(map) {
  const here = map.querySelector(".spot.here, .side.here");
  if (!here || centred.has(map)) return;
  centred.add(map);
  const [tile, frame] = [here.closest(".laid") ?? here, map].map((one) => one.getBoundingClientRect());
  map.scrollBy(tile.x - frame.x + (tile.width - frame.width) / 2, tile.y - frame.y + (tile.height - frame.height) / 2);
}

/** @param {Element} link */
function reveal(link) {
  if (centred.has(link)) return;
  centred.add(link);
  const list = present(link.closest("[data-part]"));
  const [item, frame] = [link.getBoundingClientRect(), list.getBoundingClientRect()];
  if (item.top < frame.top || item.bottom > frame.bottom) {
    list.scrollBy(0, item.top - frame.top - frame.height / 2);
  }
}

/**
 * What the latest move has changed, if the side panel has it out of sight.
 * @param {Element} panel
 */
function revealChange(panel) {
  const [changed, isSticky] = [panel.querySelector("[open] .fresh"), panel.scrollHeight > panel.clientHeight];
  if (!changed || !isSticky || centred.has(panel)) return;
  centred.add(panel);
  const [item, frame] = [changed.getBoundingClientRect(), panel.getBoundingClientRect()];
  if (item.top < frame.top || item.top > frame.bottom - 40) panel.scrollBy(0, item.top - frame.top - frame.height / 3);
}

// An answer that is not sent yet outlives a save, another language, another view and a restart.
const recalled = new WeakSet();
/** @param {HTMLFormElement} form */
const answers = (form) => all(HTMLInputElement, "input[name=answer]", form);
/** @param {HTMLFormElement} form */
const question = (form) =>
  JSON.stringify([form.dataset.draft, answers(form).map((one) => one.type === "checkbox" && one.value)]);

/** @returns {[question?: string, given?: (string | boolean)[]]} */
const draft = () => JSON.parse(localStorage.getItem("draft") ?? "[]");

/** @param {HTMLFormElement} form */
export function forgetDraft(form) {
  if (draft()[0] === question(form)) localStorage.removeItem("draft");
}

/** @param {HTMLFormElement} form */
function note(form) {
  const given = answers(form).map((one) => (one.type === "checkbox" ? one.checked : one.value));
  localStorage.setItem("draft", JSON.stringify([question(form), given]));
}

/** @param {HTMLFormElement} form */
function recall(form) {
  if (recalled.has(form)) return;
  recalled.add(form);
  const [asked, given = []] = draft();
  if (asked !== question(form)) return;
  answers(form).forEach((one, at) => Object.assign(one, { [one.type === "checkbox" ? "checked" : "value"]: given[at] }));
}

/**
 * Only the seats that are taken, and the arguments of the bot that each has.
 * @param {HTMLFormElement} form
 */
function seat(form) {
  const count = Number(present(asField(form.elements.namedItem("players"))).value);
  for (const row of all(HTMLElement, "[data-seat]", form)) {
    row.hidden = Number(row.dataset.seat) > count;
    for (const one of all(HTMLElement, "[data-bot]", row)) one.hidden = one.dataset.bot !== present(row.querySelector("select")).value;
  }
  const reseat = must(HTMLButtonElement, form.elements.namedItem("reseat"));
  reseat.disabled = count !== Number(reseat.dataset.count);
}

export function enliven() {
  all(HTMLFormElement, ".lineup").forEach(seat);
  all(HTMLFormElement, "form.asking").forEach(recall);
  document.querySelectorAll("#contents [aria-current]").forEach(reveal);
  document.querySelectorAll("#tabletop").forEach(revealChange);
  document.querySelectorAll(".trail").forEach(centre);
  all(HTMLInputElement, "[data-filter]").forEach(filter);
  all(HTMLFormElement, "form[data-most]").forEach(count);
}

document.addEventListener("input", (event) => {
  const form = asField(event.target)?.form;
  if (form?.dataset.draft) note(form);
  enliven();
});

document.addEventListener("click", (event) => {
  const target = targetOf(event);
  // The second half of a double click, like a key held down, would act on a game not yet seen.
  if (event.detail > 1 && target.closest("form[method=post] :is(button, .switch)")) event.preventDefault();
  const button = target.closest("[data-copy]");
  if (button) copy(must(HTMLTextAreaElement, byId(must(HTMLElement, button).dataset.copy)));
  target.closest("#faults .remark")?.remove();
});

document.addEventListener("keydown", (event) => {
  const target = targetOf(event);
  if (event.key === "Escape" && !event.isComposing) {
    const faults = byId("faults");
    if (faults.firstElementChild) faults.replaceChildren();
    else find("[data-closes]")?.click();
  }
  if (event.key === "Enter" && target.matches(".filling select") && !event.repeat) {
    event.preventDefault();
    asField(target)?.form?.requestSubmit();
  }
  if (event.key === "Enter" && event.repeat && target.closest("form[method=post]")) event.preventDefault();
  const [finder] = all(HTMLInputElement, "[data-filter]");
  if (!finder || event.isComposing) return;
  if (event.key === "/" && !target.matches("input:not([type=checkbox], [type=radio]), textarea, select")) {
    event.preventDefault();
    finder.focus();
    finder.select();
  } else if (event.key === "Enter" && target === finder) {
    const found = "[data-words]:not([hidden]) > :is(a, button:enabled)";
    const first = finder.value.trim() && find(found, byId(finder.dataset.filter));
    if (!first) return;
    first.click();
    finder.value = "";
    enliven();
  }
});
