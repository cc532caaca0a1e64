// The controls that need no word from the server: finding, ticking, copying and the map.

const folded = (text) => text.normalize("NFKC").toLowerCase().replaceAll("ё", "е");

function filter(input) {
  const wanted = folded(input.value).trim();
  const holder = document.getElementById(input.dataset.filter);
  for (const item of holder.querySelectorAll("[data-words]")) {
    item.hidden = Boolean(wanted) && !folded(item.dataset.words || item.textContent).includes(wanted);
  }
  for (const group of holder.querySelectorAll(":scope > section, :scope > details")) {
    group.hidden = !group.querySelector("[data-words]:not([hidden])");
  }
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
  const [spot, frame] = [here.getBoundingClientRect(), map.getBoundingClientRect()];
  map.scrollBy(spot.x - frame.x - frame.width / 2, spot.y - frame.y - frame.height / 2);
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

export function enliven() {
  document.querySelectorAll("#contents [aria-current]").forEach(reveal);
  document.querySelectorAll(".trail").forEach(centre);
  document.querySelectorAll("[data-filter]").forEach(filter);
  document.querySelectorAll("form[data-most]").forEach(count);
}

document.addEventListener("input", enliven);

document.addEventListener("click", (event) => {
  const button = event.target.closest("[data-copy]");
  if (button) copy(document.getElementById(button.dataset.copy));
  event.target.closest("#faults .remark")?.remove();
});

document.addEventListener("keydown", (event) => {
  const finder = document.querySelector("[data-filter]");
  if (!finder || event.isComposing) return;
  if (event.key === "/" && !event.target.matches("input:not([type=checkbox]), textarea, select")) {
    event.preventDefault();
    finder.focus();
    finder.select();
  } else if (event.key === "Enter" && event.target === finder) {
    const found = "[data-words]:not([hidden]) > :is(a, button:enabled)";
    document.getElementById(finder.dataset.filter).querySelector(found)?.click();
    finder.value = "";
    enliven();
  }
});
