// The form of a move's parameters. What is filled in goes to the server with every request for its
// page, so that each field has the right options, but it never goes into the address bar.

import { parsed, plain } from "./addresses.js";

const current = () => document.getElementById("filling");
const isField = (name) => /^(arg|blank)\./.test(name);
const controls = (holder) => [...holder.querySelectorAll(".parameters :is(input:not([type=hidden]), select)")];
const isBox = (one) => one.type === "checkbox" || one.type === "radio";
const fields = (form) => [...new FormData(form)].filter(([name]) => isField(name));

export function withoutFields(address) {
  const url = parsed(address);
  if (url.pathname !== "/play") return plain(url.href);
  for (const name of [...url.searchParams.keys()].filter(isField)) url.searchParams.delete(name);
  return plain(url.href);
}

function adding(address, pairs) {
  const url = parsed(withoutFields(address));
  for (const [name, value] of pairs) url.searchParams.append(name, value);
  return plain(url.href);
}

export function withFields(address) {
  const { pathname, searchParams } = parsed(address);
  const isItsPage = pathname === "/play" && (searchParams.get("amend") ?? searchParams.get("move")) === current()?.dataset.filling;
  return isItsPage && ![...searchParams.keys()].some(isField) ? adding(address, fields(current())) : address;
}

// The control that was asked for, or else the first.
export function first() {
  const form = current();
  if (!form) return null;
  const some = controls(form).filter((one) => one.closest(`[id="field-${form.dataset.first}"]`));
  const [one] = some.length ? some : controls(form);
  return (one?.type === "radio" && one.closest("fieldset").querySelector(":checked")) || one || form.elements.make;
}

// The form itself is no part, and stays while its fields are swapped.
export function renew(old, part) {
  const [form, fresh] = [old, part].map((one) => one.querySelector(":scope > #filling"));
  if (form && fresh) for (const { name, value } of fresh.attributes) form.setAttribute(name, value);
}

// Whether the server only repeats what the reader has put in a field, who may be typing there still.
export function isEcho(old, before, now) {
  const bare = (html) => html.replace(/ (checked|selected)=""| value="[^"]*"(?= autocomplete)/g, "");
  return old.matches(".parameters > :has([data-touched])") && bare(before) === bare(now);
}

// The reader may have gone on while the server was answering.
export function snapshot() {
  const form = current();
  const touched = form ? controls(form).filter((one) => one.dataset.touched) : [];
  return { key: form?.dataset.filling, touched: touched.map((one) => [one.id, one.checked, one.value]) };
}

export function restore({ key, touched }) {
  if (current()?.dataset.filling !== key) return;
  for (const [id, checked, value] of touched) {
    const twin = document.getElementById(id);
    if (!twin) continue;
    twin.dataset.touched = "yes";
    if (isBox(twin)) twin.checked = checked;
    else if (twin.value !== value && (!twin.options || [...twin.options].some((one) => one.value === value))) twin.value = value;
  }
}

// A form that is not sent yet outlives a reload, unless the game has secrets.
const keyOf = (form) => `${form.dataset.kept} ${form.dataset.filling}`;
const draft = () => JSON.parse(localStorage.getItem("filling") ?? "[]");
export const hasDraft = () => Boolean(current()?.dataset.kept) && draft()[0] === keyOf(current());
export const withDraft = (address) => adding(address, draft()[1]);
export const forget = () => localStorage.removeItem("filling");

document.addEventListener("input", ({ target }) => {
  if (!target.form?.dataset.filling) return;
  target.dataset.touched = "yes";
  if (target.type === "checkbox" && target.checked) { // "None" and the others exclude each other
    const isNone = (one) => one.value === "[]";
    for (const one of target.closest("fieldset").querySelectorAll(":checked")) one.checked = isNone(one) === isNone(target);
  }
  if (target.form.dataset.kept) localStorage.setItem("filling", JSON.stringify([keyOf(target.form), fields(target.form)]));
});

document.addEventListener("click", (event) => event.target.closest("[data-closes]") && forget());
