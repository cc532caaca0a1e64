// The controls that need no word from the server: finding, ticking, copying and the map.

// Letter case, accents and the kind of kana make no difference.
const PLAIN = { ı: "i", ł: "l", ø: "o", đ: "d", ħ: "h", ß: "ss", æ: "ae", œ: "oe", ς: "σ" };
const folded = (text) =>
  text
    .normalize("NFKD")
    .toLowerCase()
    .replace(/[\u0300-\u036f]/g, "")
    .replace(/[ıłøđħßæœς]/g, (letter) => PLAIN[letter])
    .replace(/[ァ-ヶ]/g, (kana) => String.fromCharCode(kana.charCodeAt(0) - 0x60));

function filter(input) {
  const wanted = folded(input.value).trim();
  const holder = document.getElementById(input.dataset.filter);
  for (const item of holder.querySelectorAll("[data-words]")) {
    item.hidden = Boolean(wanted) && !folded(item.dataset.words || item.textContent).includes(wanted);
  }
  for (const group of holder.querySelectorAll(":scope > section, :scope > details")) {
    group.hidden = !group.querySelector("[data-words]:not([hidden])");
  }
  const note = holder.querySelector("[data-unfound]");
  if (note) note.hidden = !wanted || Boolean(holder.querySelector("[data-words]:not([hidden])"));
}

function count(form) {
  const boxes = [...form.querySelectorAll("input[type=checkbox]")];
  const ticked = boxes.filter((box) => box.checked).length;
  for (const box of boxes) box.disabled = !box.checked && ticked >= Number(form.dataset.most);
  form.querySelector("[data-confirms]").disabled = ticked < Number(form.dataset.fewest);
}

async function copy(area) {
  area.select();
  try {
    await navigator.clipboard.writeText(area.value);
    document.getElementById(area.dataset.copied).hidden = false;
  } catch {
    area.focus(); // the browser would not allow it, so the text waits, selected
  }
}

const centred = new WeakSet();

function centre(map) {
  const here = map.querySelector(".spot.here, .side.here");
  if (!here || centred.has(map)) return;
  centred.add(map);
  const [tile, frame] = [here.closest(".laid") ?? here, map].map((one) => one.getBoundingClientRect());
  map.scrollBy(tile.x - frame.x + (tile.width - frame.width) / 2, tile.y - frame.y + (tile.height - frame.height) / 2);
}

function reveal(link) {
  if (centred.has(link)) return;
  centred.add(link);
  const list = link.closest("[data-part]");
  const [item, frame] = [link.getBoundingClientRect(), list.getBoundingClientRect()];
  if (item.top < frame.top || item.bottom > frame.bottom) {
    list.scrollBy(0, item.top - frame.top - frame.height / 2);
  }
}

// What the latest move has changed, if the side panel has it out of sight.
function revealChange(panel) {
  const [changed, isSticky] = [panel.querySelector("[open] .fresh"), panel.scrollHeight > panel.clientHeight];
  if (!changed || !isSticky || centred.has(panel)) return;
  centred.add(panel);
  const [item, frame] = [changed.getBoundingClientRect(), panel.getBoundingClientRect()];
  if (item.top < frame.top || item.top > frame.bottom - 40) panel.scrollBy(0, item.top - frame.top - frame.height / 3);
}

// An answer that is not sent yet outlives a save, another language, another view and a restart.
const recalled = new WeakSet();
const answers = (form) => [...form.querySelectorAll("input[name=answer]")];
const question = (form) =>
  JSON.stringify([form.dataset.draft, answers(form).map((one) => one.type === "checkbox" && one.value)]);

const draft = () => JSON.parse(localStorage.getItem("draft") ?? "[]");

export function forgetDraft(form) {
  if (draft()[0] === question(form)) localStorage.removeItem("draft");
}

function note(form) {
  const given = answers(form).map((one) => (one.type === "checkbox" ? one.checked : one.value));
  localStorage.setItem("draft", JSON.stringify([question(form), given]));
}

function recall(form) {
  if (recalled.has(form)) return;
  recalled.add(form);
  const [asked, given] = draft();
  if (asked !== question(form)) return;
  answers(form).forEach((one, at) => (one[one.type === "checkbox" ? "checked" : "value"] = given[at]));
}

// Only the seats that are taken, and the arguments of the bot that each has.
function seat(form) {
  const count = Number(form.elements.players.value);
  for (const row of form.querySelectorAll("[data-seat]")) {
    row.hidden = Number(row.dataset.seat) > count;
    for (const one of row.querySelectorAll("[data-bot]")) one.hidden = one.dataset.bot !== row.querySelector("select").value;
  }
  form.elements.reseat.disabled = count !== Number(form.elements.reseat.dataset.count);
}

export function enliven() {
  document.querySelectorAll(".lineup").forEach(seat);
  document.querySelectorAll(".asking").forEach(recall);
  document.querySelectorAll("#contents [aria-current]").forEach(reveal);
  document.querySelectorAll("#tabletop").forEach(revealChange);
  document.querySelectorAll(".trail").forEach(centre);
  document.querySelectorAll("[data-filter]").forEach(filter);
  document.querySelectorAll("form[data-most]").forEach(count);
}

document.addEventListener("input", (event) => {
  if (event.target.form?.dataset.draft) note(event.target.form);
  enliven();
});

document.addEventListener("click", (event) => {
  // The second half of a double click, like a key held down, would act on a game not yet seen.
  if (event.detail > 1 && event.target.closest("form[method=post] :is(button, .switch)")) event.preventDefault();
  const button = event.target.closest("[data-copy]");
  if (button) copy(document.getElementById(button.dataset.copy));
  event.target.closest("#faults .remark")?.remove();
});

document.addEventListener("keydown", (event) => {
  if (event.key === "Escape" && !event.isComposing) {
    const faults = document.getElementById("faults");
    if (faults.firstElementChild) faults.replaceChildren();
    else document.querySelector("[data-closes]")?.click();
  }
  if (event.key === "Enter" && event.target.matches(".filling select") && !event.repeat) {
    event.preventDefault();
    event.target.form.requestSubmit();
  }
  if (event.key === "Enter" && event.repeat && event.target.closest("form[method=post]")) event.preventDefault();
  const finder = document.querySelector("[data-filter]");
  if (!finder || event.isComposing) return;
  if (event.key === "/" && !event.target.matches("input:not([type=checkbox], [type=radio]), textarea, select")) {
    event.preventDefault();
    finder.focus();
    finder.select();
  } else if (event.key === "Enter" && event.target === finder) {
    const found = "[data-words]:not([hidden]) > :is(a, button:enabled)";
    const first = finder.value.trim() && document.getElementById(finder.dataset.filter).querySelector(found);
    if (!first) return;
    first.click();
    finder.value = "";
    enliven();
  }
});
