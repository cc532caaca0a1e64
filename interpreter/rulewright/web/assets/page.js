// Every link and form asks the server for a whole page. Only the parts that differ are swapped in,
// so focus, scrolling and half-typed answers outlive a reload of the rules.

import { beside, parsed, plain } from "./addresses.js";
import { enliven, forgetDraft } from "./controls.js";
import { all, asField, byId, find, maybe, must, present, targetOf } from "./dom.js";
import * as files from "./files.js";
import * as filling from "./filling.js";
import { here, href, request } from "./host.js";
import { rejoin } from "./restart.js";
import { beforeLeaving, isBusy, whenShown } from "./views.js";

/** @typedef {{ method?: "POST", body?: URLSearchParams }} Sending */
/** @typedef {{ history?: "pushState" | "replaceState", keepsFaults?: boolean }} How */

const root = document.documentElement;
/** @type {WeakMap<Element, string>} */
const served = new WeakMap(); // each part's HTML as the server last sent it
/** @type {Map<string, boolean>} */
const toggled = new Map(); // each <details> that the reader has opened or closed
/** @param {HTMLDetailsElement} details */
const keyOf = (details) => details.id + (details.dataset.of ?? "");
/** @param {Element | null} element */
const asTyped = (element) => maybe(HTMLInputElement, element) ?? maybe(HTMLTextAreaElement, element);
/** @param {number} ms */
const pause = (ms) => new Promise((resume) => setTimeout(resume, ms));

let latest = 0; // the number of the newest request; an older one's answer is dropped
let clicks = 0; // the reader's own requests that are under way
let refreshes = 0; // and a view's, which following the bench must not overtake
let isPosting = false;
let isSwapping = false; // a field that is taken away may tell of a change, which is not the reader's

/** @type {import("./views.js").Page} */
const forViews = {
  go: (address) => go(address),
  async refresh(address) {
    if (clicks || isPosting) return;
    refreshes += 1;
    await load(address, {}, { keepsFaults: true, history: "replaceState" }).finally(() => (refreshes -= 1));
  },
  fill(holder, html) {
    holder.innerHTML = html;
    addressLinks(holder);
  },
};

/** @param {Element} holder */
function remember(holder) {
  for (const part of [holder, ...holder.querySelectorAll("[data-part]")]) {
    served.set(part, part.outerHTML);
  }
}

/** @param {HTMLElement} part */
function swap(part) {
  const old = byId(part.id);
  const inner = all(HTMLElement, "[data-part]", part);
  if (inner.length && old.dataset.part === part.dataset.part) {
    filling.renew(old, part);
    inner.filter((one) => one.parentElement?.closest("[data-part]") === part).forEach(swap);
  } else if (filling.isEcho(old, served.get(old) ?? "", part.outerHTML)) {
    served.set(old, part.outerHTML);
  } else if (served.get(old) !== part.outerHTML || part.id === "faults") {
    const scrolled = old.scrollTop;
    const fresh = document.importNode(part, true);
    remember(fresh);
    for (const details of all(HTMLDetailsElement, "details[id]", fresh)) {
      details.open = toggled.get(keyOf(details)) ?? details.open;
    }
    if (old.matches("[aria-live], [role=alert]")) { // which must stay, to be read aloud
      served.set(old, present(served.get(fresh)));
      old.replaceChildren(...fresh.childNodes);
    } else {
      old.replaceWith(fresh);
      fresh.scrollTop = scrolled;
    }
  }
}

/** @param {ParentNode} holder */
function addressLinks(holder) {
  for (const link of holder.querySelectorAll("a[href^='/']")) link.setAttribute("href", href(present(link.getAttribute("href"))));
}

/**
 * @param {Document} page
 * @param {How} how
 */
function show(page, { keepsFaults }) {
  addressLinks(page);
  const focused = present(document.activeElement);
  const caret = [asTyped(focused)?.selectionStart, asTyped(focused)?.selectionEnd];
  const isSameView = byId("main").dataset.part === present(page.getElementById("main")).dataset.part;
  const unsent = all(HTMLInputElement, "#find, .fields input:focus").filter(
    (input) => isSameView && input.value !== input.defaultValue,
  );
  const filled = filling.snapshot();
  const wasSound = !document.getElementById("errors");
  isSwapping = true;
  try {
    for (const part of all(HTMLElement, "body > [data-part]", page)) {
      if (!(keepsFaults && part.id === "faults")) swap(part);
    }
  } finally {
    isSwapping = false;
  }
  if (wasSound && document.getElementById("errors")) {
    const isSeen = Boolean(focused.closest("#workings")); // a translator has it under its box
    toggled.set("errors", !isSeen);
    must(HTMLDetailsElement, byId("errors")).open = !isSeen;
    if (!isSeen) scrollTo(0, 0);
  }
  document.title = page.title;
  root.lang = page.documentElement.lang;
  Object.assign(root.dataset, page.documentElement.dataset);
  unsent.filter((input) => !input.isConnected).forEach(carryOver);
  filling.restore(filled);
  enliven();
  whenShown(forViews);
  if (!focused.isConnected) refocus(focused, caret);
}

/** @param {HTMLInputElement} old */
function carryOver(old) {
  const twin = asField(document.getElementById(old.id));
  if (!twin || twin.value === old.value) return;
  twin.value = old.value;
  // A browser tells of no change to a value that a script has set.
  twin.addEventListener("blur", () => !isSwapping && twin.form?.requestSubmit(), { once: true });
}

/**
 * The same control if it is still there, and otherwise the nearest thing that makes sense.
 * @param {Element} old
 * @param {(number | null | undefined)[]} caret
 */
function refocus(old, caret) {
  const twin = document.getElementById(old.id);
  const others = ["#editing [data-focus]", "#now [data-focus]", "#turn [data-focus]", "#now", "#item", "#main"].map((one) => find(one));
  for (const one of [twin, ...others]) {
    one?.focus({ preventScroll: true });
    if (one && one === document.activeElement) break;
  }
  const [typed, [start, end]] = [asTyped(twin), caret];
  if (typeof start === "number" && typeof typed?.selectionStart === "number") typed.setSelectionRange(start, end ?? start);
}

/**
 * @param {string} address
 * @param {Sending} options
 * @param {How} how
 * @returns {Promise<Response | null>}
 */
async function load(address, options = {}, how = {}) {
  const mine = ++latest;
  const response = await request(options.body ? address : filling.withFields(address), options);
  if (await files.keep(response)) return null;
  const text = await response.text();
  if (mine !== latest) return null;
  if (response.status === 409) { // it would lose something, so the server wants a yes first
    const { question, sure } = JSON.parse(text);
    if (!confirm(question)) return null;
    present(options.body).set("sure", sure);
    return load(address, options, how);
  }
  if (!response.headers.get("content-type")?.startsWith("text/html")) throw new Error(text);
  const page = new DOMParser().parseFromString(text, "text/html");
  if (await rejoin(page.documentElement, response.url)) return load(plain(response.url), {}, how);
  if (mine !== latest || (how.keepsFaults && !how.history && isBusy())) return null;
  const shown = filling.withoutFields(response.url);
  if (how.history && shown !== here()) history[how.history](null, "", href(shown));
  show(page, how);
  return response;
}

/**
 * @param {string} address
 * @param {Sending} [options]
 */
async function go(address, options, { replaces = false } = {}) {
  clicks += 1;
  root.classList.add("busy");
  try {
    return await load(address, options, { history: replaces ? "replaceState" : "pushState" });
  } catch {
    root.classList.add("offline");
    return null;
  } finally {
    root.classList.toggle("busy", (clicks -= 1) > 0);
  }
}

/** @param {HTMLElement | null} element */
function attend(element) {
  element?.focus({ preventScroll: true });
  (element?.closest(".asking, .panel") ?? element)?.scrollIntoView({ block: "nearest" });
}

document.addEventListener("click", async (event) => {
  const target = targetOf(event);
  const details = maybe(HTMLDetailsElement, target.closest("details[id] > summary")?.parentElement);
  if (details) toggled.set(keyOf(details), !details.open);
  if (target.closest("#skip")) {
    event.preventDefault();
    byId("main").focus();
  }
  const link = target.closest("a[href^='/'], a[href^='#/']");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
  event.preventDefault();
  const [from, to] = [parsed(here()), present(link.getAttribute("href")).replace(/^#/, "")];
  if (isPosting || !(await beforeLeaving(link)) || !(await go(to))) return;
  if (parsed(here()).pathname !== from.pathname) scrollTo(0, 0);
  const revealed = document.getElementById(link.getAttribute("data-reveal") ?? "");
  if (revealed && revealed.getBoundingClientRect().top < 0) revealed.scrollIntoView();
  const opened = link.getAttribute("data-opens");
  if (opened) attend(filling.first() ?? find(`#${opened} [data-focus]`));
  const copier = parsed(to).searchParams.has("scenario") && document.getElementById("copy");
  if (copier) {
    attend(copier);
    copier.click();
  } else if (parsed(to).searchParams.has("scenario")) {
    attend(document.getElementById("close-scenario"));
  }
});

document.addEventListener("submit", async (event) => {
  event.preventDefault();
  const [form, submitter] = [must(HTMLFormElement, event.target), event.submitter];
  if (isPosting) return;
  const [from, action] = [parsed(here()), present(form.getAttribute("action"))];
  if (form.method === "get") {
    const fields = await files.fieldsOf(form, submitter);
    if (await beforeLeaving(form)) await go(`${action}?${fields}`, {}, { replaces: true });
    return;
  }
  isPosting = true;
  let response = null;
  try {
    const body = await files.fieldsOf(form, submitter);
    if (await beforeLeaving(form)) response = await go(action, { method: "POST", body });
  } finally {
    isPosting = false;
  }
  if (parsed(here()).pathname !== from.pathname) scrollTo(0, 0);
  if (response?.ok && form.dataset.draft) forgetDraft(form);
  if (response?.ok && form.dataset.filling) filling.forget();
  if (response && !response.ok && form.isConnected && form.dataset.filling) return;
  const focused = maybe(HTMLElement, document.activeElement);
  const isPlay = parsed(here()).pathname === "/play" && !form.matches("[data-live], [data-stays]") && !focused?.matches("#undo, #redo");
  if (!response?.ok && form.matches("[data-live]")) form.reset();
  if (response && isPlay) {
    const again = focused?.matches("#turn [name=run]") ? focused : null;
    const next = form.matches(".lineup") && !response.ok ? focused : again ?? find("#turn [data-focus]");
    attend(filling.first() ?? find("#mended [data-focus], #scenario [data-focus], #editing [data-focus]") ?? find("#now [data-focus]") ?? next ?? document.getElementById("now"));
  }
});

document.addEventListener("change", (event) => {
  const form = asField(event.target)?.form;
  if (!isSwapping && form?.matches("[data-live]")) form.requestSubmit();
  // The fields that follow may have other options now.
  if (!isSwapping && !isPosting && form?.dataset.filling) go(here(), {}, { replaces: true });
});

// A browser may keep a page whole for its Back button, and by then the device may have been passed.
addEventListener("pagehide", () => root.dataset.private && byId("main").replaceChildren());
addEventListener("pageshow", (event) => event.persisted && root.dataset.private && location.reload());
addEventListener("popstate", async () => {
  const address = here();
  clicks += 1;
  await beforeLeaving(document.body).finally(() => (clicks -= 1)); // what it cannot save stays in the browser
  if (address === here()) await go(address, {}, { replaces: true });
});

// Follow the bench: a save, a move made in another window, or a chart that is being worked out.
async function follow() {
  for (;;) {
    try {
      if (clicks || refreshes || document.hidden || isBusy()) {
        await pause(50);
        continue;
      }
      let isNews = Boolean(find("[data-pending]"));
      if (isNews) {
        await pause(150);
      } else {
        isNews = await news();
      }
      if (isNews && !clicks && !refreshes && !isBusy()) await load(here(), {}, { keepsFaults: true });
      root.classList.remove("offline", "locked");
    } catch {
      root.classList.add("offline");
      await pause(1000);
    }
  }
}

// Waits for the server's word, or until the reader goes to another page.
async function news() {
  const stop = new AbortController();
  const seen = latest;
  const watch = setInterval(() => seen !== latest && stop.abort(), 50);
  try {
    const response = await request(beside("/changes", { since: present(root.dataset.stamp) }), { signal: stop.signal });
    return (await response.text()) !== root.dataset.stamp;
  } catch (fault) {
    if (stop.signal.aborted) return false;
    throw fault;
  } finally {
    clearInterval(watch);
  }
}

addressLinks(document);
remember(document.body);
enliven();
whenShown(forViews);
(filling.first() ?? find("#editing [data-focus], #now [data-focus]") ?? find("#turn [data-focus]"))?.focus();
if (filling.hasDraft() && (await go(filling.withDraft(here()), {}, { replaces: true }))) filling.first()?.focus();
if ((await rejoin(root, here()).catch(() => false)) && !clicks) { // a click meanwhile comes first
  await go(here(), {}, { replaces: true });
  find("#now [data-focus]")?.focus();
}
follow();
