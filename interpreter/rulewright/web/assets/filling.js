// The form of a move's parameters. What is filled in goes to the server with every request for its
// page, so that each field has the right options, but it never goes into the address bar.

import { parsed, plain } from "./addresses.js";
import { all, asField, find, maybe, present, targetOf } from "./dom.js";

const current = () => maybe(HTMLFormElement, document.getElementById("filling"));

/** @param {string} name */
const isField = (name) => /^(arg|blank)\./.test(name);
/** @param {Element} holder */
const controls = (holder) => [...holder.querySelectorAll(".parameters :is(input:not([type=hidden]), select)")].map(asField).map(present);
/** @param {Element} one */
const isBox = (one) => one.matches("[type=checkbox], [type=radio]");
/** @param {HTMLFormElement} form */
const fields = (form) => [...new FormData(form)].filter(([name]) => isField(name)).map(([name, value]) => [name, String(value)]);

/** @param {string} address */
export function withoutFields(address) {
  const url = parsed(address);
  if (url.pathname !== "/play") return plain(url.href);
  for (const name of [...url.searchParams.keys()].filter(isField)) url.searchParams.delete(name);
  return plain(url.href);
}

/**
 * @param {string} address
 * @param {string[][]} pairs
 */
function adding(address, pairs) {
  const url = parsed(withoutFields(address));
  for (const [name, value] of pairs) url.searchParams.append(name, value);
  return plain(url.href);
}

/** @param {string} address */
export function withFields(address) {
  const { pathname, searchParams } = parsed(address);
  const isItsPage = pathname === "/play" && (searchParams.get("amend") ?? searchParams.get("move")) === current()?.dataset.filling;
  return isItsPage && ![...searchParams.keys()].some(isField) ? adding(address, fields(present(current()))) : address;
}

// The control that was asked for, or else the first.
export function first() {
  const form = current();
  if (!form) return null;
  const some = controls(form).filter((one) => one.closest(`[id="field-${form.dataset.first}"]`));
  const [one] = some.length ? some : controls(form);
  return (one?.type === "radio" && find(":checked", present(one.closest("fieldset")))) || one || maybe(HTMLElement, form.elements.namedItem("make"));
}

/**
 * The form itself is no part, and stays while its fields are swapped.
 * @param {Element} old
 * @param {Element} part
 */
export function renew(old, part) {
  const [form, fresh] = [old, part].map((one) => one.querySelector(":scope > #filling"));
  if (form && fresh) for (const { name, value } of fresh.attributes) form.setAttribute(name, value);
}

/**
 * Whether the server only repeats what the reader has put in a field, who may be typing there still.
 * @param {Element} old
 * @param {string} before
 * @param {string} now
 */
export function isEcho(old, before, now) {
  /** @param {string} html */
  const bare = (html) => html.replace(/ (checked|selected)=""| value="[^"]*"(?= autocomplete)/g, "");
  return old.matches(".parameters > :has([data-touched])") && bare(before) === bare(now);
}

// The reader may have gone on while the server was answering.
export function snapshot() {
  const form = current();
  const touched = form ? controls(form).filter((one) => one.dataset.touched) : [];
  return { key: form?.dataset.filling, touched: touched.map((one) => ({ id: one.id, checked: one.matches(":checked"), value: one.value })) };
}

/** @param {ReturnType<typeof snapshot>} snapshot */
export function restore({ key, touched }) {
  if (current()?.dataset.filling !== key) return;
  for (const { id, checked, value } of touched) {
    const twin = asField(document.getElementById(id));
    if (!twin) continue;
    twin.dataset.touched = "yes";
    if (twin instanceof HTMLInputElement && isBox(twin)) twin.checked = checked;
    else if (twin.value !== value && (!("options" in twin) || [...twin.options].some((one) => one.value === value))) twin.value = value;
  }
}

/**
 * A form that is not sent yet outlives a reload, unless the game has secrets.
 * @param {HTMLFormElement} form
 */
const keyOf = (form) => `${form.dataset.kept} ${form.dataset.filling}`;
/** @returns {[key?: string, fields?: string[][]]} */
const draft = () => JSON.parse(localStorage.getItem("filling") ?? "[]");
export const hasDraft = () => Boolean(current()?.dataset.kept) && draft()[0] === keyOf(present(current()));
/** @param {string} address */
export const withDraft = (address) => adding(address, draft()[1] ?? []);
export const forget = () => localStorage.removeItem("filling");

document.addEventListener("input", (event) => {
  const target = asField(event.target);
  if (!target?.form?.dataset.filling) return;
  target.dataset.touched = "yes";
  if (target.matches("[type=checkbox]:checked")) { // "None" and the others exclude each other
    /** @param {{ value: string }} one */
    const isNone = (one) => one.value === "[]";
    for (const one of all(HTMLInputElement, "input:checked", present(target.closest("fieldset")))) one.checked = isNone(one) === isNone(target);
  }
  if (target.form.dataset.kept) localStorage.setItem("filling", JSON.stringify([keyOf(target.form), fields(target.form)]));
});

document.addEventListener("click", (event) => targetOf(event).closest("[data-closes]") && forget());
