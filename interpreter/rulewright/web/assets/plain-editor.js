// The editor of an install that has no CodeMirror. Mistakes and their fixes are in the list under it.

/**
 * @param {HTMLElement} holder
 * @param {string} text
 * @param {import("./editor-types.js").Setting} setting
 * @returns {import("./editor-types.js").Editor}
 */
export function plainEditor(holder, text, { isWritable, label, changed, moved }) {
  const box = document.createElement("textarea");
  Object.assign(box, { id: "text", value: text, readOnly: !isWritable, spellcheck: false, ariaLabel: label, autocapitalize: "none" });
  box.setSelectionRange(0, 0);
  holder.replaceChildren(box);
  holder.classList.add("plain-editor");
  let isComposing = false;
  box.addEventListener("compositionstart", () => (isComposing = true));
  box.addEventListener("compositionend", () => {
    isComposing = false;
    changed();
  });
  box.addEventListener("input", changed);
  for (const name of ["keyup", "click"]) box.addEventListener(name, moved);

  /** @type {(from: number, to: number, text: string) => void} */
  const replace = (from, to, inserted) => {
    box.setRangeText(inserted, from, to, "end");
    changed();
  };
  return {
    text: () => box.value,
    setText(whole) {
      const at = box.selectionStart;
      replace(0, box.value.length, whole);
      box.setSelectionRange(at, at);
    },
    replace,
    cursor: () => box.selectionStart,
    select(from, to) {
      box.blur(); // a box scrolls to its cursor when it gets the focus
      box.setSelectionRange(from, from);
      box.focus();
      box.setSelectionRange(from, to);
      moved();
    },
    isComposing: () => isComposing,
    paint() {},
    mark() {},
    focus: () => box.focus({ preventScroll: true }),
    destroy() {},
  };
}
