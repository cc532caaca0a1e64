// Every link and form asks the server for a whole page. Only the parts that differ are swapped in,
// so focus, scrolling and half-typed answers outlive a reload of the rules.

import { beside, parsed, plain } from "./addresses.js";
import { enliven, forgetDraft } from "./controls.js";
import * as files from "./files.js";
import * as filling from "./filling.js";
import { here, href, request } from "./host.js";
import { rejoin } from "./restart.js";
import { beforeLeaving, whenShown } from "./views.js";

const root = document.documentElement;
const served = new WeakMap(); // each part's HTML as the server last sent it
const toggled = new Map(); // each <details> that the reader has opened or closed
const keyOf = (details) => details.id + (details.dataset.of ?? "");
const pause = (ms) => new Promise((resume) => setTimeout(resume, ms));

let latest = 0; // the number of the newest request; an older one's answer is dropped
let clicks = 0; // the reader's own requests that are under way
let isPosting = false;
let isSwapping = false; // a field that is taken away may tell of a change, which is not the reader's

function remember(holder) {
  for (const part of [holder, ...holder.querySelectorAll("[data-part]")]) {
    served.set(part, part.outerHTML);
  }
}

function swap(part) {
  const old = document.getElementById(part.id);
  const inner = [...part.querySelectorAll("[data-part]")];
  if (inner.length && old.dataset.part === part.dataset.part) {
    filling.renew(old, part);
    inner.filter((one) => one.parentElement.closest("[data-part]") === part).forEach(swap);
  } else if (filling.isEcho(old, served.get(old), part.outerHTML)) {
    served.set(old, part.outerHTML);
  } else if (served.get(old) !== part.outerHTML || part.id === "faults") {
    const scrolled = old.scrollTop;
    const fresh = document.importNode(part, true);
    remember(fresh);
    for (const details of fresh.querySelectorAll("details[id]")) {
      details.open = toggled.get(keyOf(details)) ?? details.open;
    }
    if (old.matches("[aria-live], [role=alert]")) { // which must stay, to be read aloud
      served.set(old, served.get(fresh));
      old.replaceChildren(...fresh.childNodes);
    } else {
      old.replaceWith(fresh);
      fresh.scrollTop = scrolled;
    }
  }
}

function addressLinks(holder) {
  for (const link of holder.querySelectorAll("a[href^='/']")) link.setAttribute("href", href(link.getAttribute("href")));
}

function show(page, { keepsFaults }) {
  addressLinks(page);
  const focused = document.activeElement;
  const caret = [focused.selectionStart, focused.selectionEnd];
  const isSameView = document.getElementById("main").dataset.part === page.getElementById("main").dataset.part;
  const unsent = [...document.querySelectorAll("#find, .fields input:focus")].filter(
    (input) => isSameView && input.value !== input.defaultValue,
  );
  const filled = filling.snapshot();
  const wasSound = !document.getElementById("errors");
  isSwapping = true;
  try {
    for (const part of page.querySelectorAll("body > [data-part]")) {
      if (!(keepsFaults && part.id === "faults")) swap(part);
    }
  } finally {
    isSwapping = false;
  }
  if (wasSound && document.getElementById("errors")) {
    toggled.delete("errors");
    document.getElementById("errors").open = true;
    scrollTo(0, 0);
  }
  document.title = page.title;
  root.lang = page.documentElement.lang;
  Object.assign(root.dataset, page.documentElement.dataset);
  unsent.filter((input) => !input.isConnected).forEach(carryOver);
  filling.restore(filled);
  enliven();
  whenShown();
  if (!focused.isConnected) refocus(focused, caret);
}

function carryOver(old) {
  const twin = document.getElementById(old.id);
  if (!twin || twin.value === old.value) return;
  twin.value = old.value;
  // A browser tells of no change to a value that a script has set.
  twin.addEventListener("blur", () => !isSwapping && twin.form?.requestSubmit(), { once: true });
}

// The same control if it is still there, and otherwise the nearest thing that makes sense.
function refocus(old, caret) {
  const twin = document.getElementById(old.id);
  const others = ["#editing [data-focus]", "#now [data-focus]", "#turn [data-focus]", "#now", "#item", "#main"].map((one) => document.querySelector(one));
  for (const one of [twin, ...others]) {
    one?.focus({ preventScroll: true });
    if (one && one === document.activeElement) break;
  }
  if (typeof caret[0] === "number" && typeof twin?.selectionStart === "number") twin.setSelectionRange(...caret);
}

async function load(address, options = {}, how = {}) {
  const mine = ++latest;
  const response = await request(options.body ? address : filling.withFields(address), options);
  if (await files.keep(response)) return null;
  const text = await response.text();
  if (mine !== latest) return null;
  if (response.status === 409) { // it would lose something, so the server wants a yes first
    const { question, sure } = JSON.parse(text);
    if (!confirm(question)) return null;
    options.body.set("sure", sure);
    return load(address, options, how);
  }
  if (!response.headers.get("content-type")?.startsWith("text/html")) throw new Error(text);
  const page = new DOMParser().parseFromString(text, "text/html");
  if (await rejoin(page.documentElement, response.url)) return load(plain(response.url), {}, how);
  if (mine !== latest) return null;
  const shown = filling.withoutFields(response.url);
  if (how.history && shown !== here()) history[how.history](null, "", href(shown));
  show(page, how);
  return response;
}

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

function attend(element) {
  element?.focus({ preventScroll: true });
  (element?.closest(".asking, .panel") ?? element)?.scrollIntoView({ block: "nearest" });
}

document.addEventListener("click", async (event) => {
  const summary = event.target.closest("details[id] > summary");
  if (summary) toggled.set(keyOf(summary.parentElement), !summary.parentElement.open);
  if (event.target.closest("#skip")) {
    event.preventDefault();
    document.getElementById("main").focus();
  }
  const link = event.target.closest("a[href^='/'], a[href^='#/']");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
  event.preventDefault();
  const [from, to] = [parsed(here()), link.getAttribute("href").replace(/^#/, "")];
  if (isPosting || !(await beforeLeaving(link)) || !(await go(to))) return;
  if (parsed(here()).pathname !== from.pathname) scrollTo(0, 0);
  const revealed = document.getElementById(link.dataset.reveal);
  if (revealed && revealed.getBoundingClientRect().top < 0) revealed.scrollIntoView();
  if (link.dataset.opens) attend(filling.first() ?? document.querySelector(`#${link.dataset.opens} [data-focus]`));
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
  const { target: form, submitter } = event;
  if (isPosting) return;
  const [from, action] = [parsed(here()), form.getAttribute("action")];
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
  const isPlay = parsed(here()).pathname === "/play" && !form.matches("[data-live]") && !document.activeElement.matches("#undo, #redo");
  if (!response?.ok && form.matches("[data-live]")) form.reset();
  if (response && isPlay) {
    const again = document.activeElement.matches("#turn [name=run]") ? document.activeElement : null;
    const next = form.matches(".lineup") && !response.ok ? document.activeElement : again ?? document.querySelector("#turn [data-focus]");
    attend(filling.first() ?? document.querySelector("#scenario [data-focus], #editing [data-focus]") ?? document.querySelector("#now [data-focus]") ?? next ?? document.getElementById("now"));
  }
});

document.addEventListener("change", (event) => {
  if (!isSwapping && event.target.form?.matches("[data-live]")) event.target.form.requestSubmit();
  // The fields that follow may have other options now.
  if (!isSwapping && !isPosting && event.target.form?.dataset.filling) go(here(), {}, { replaces: true });
});

// A browser may keep a page whole for its Back button, and by then the device may have been passed.
addEventListener("pagehide", () => root.dataset.private && document.getElementById("main").replaceChildren());
addEventListener("pageshow", (event) => event.persisted && root.dataset.private && location.reload());
addEventListener("popstate", () => go(here(), {}, { replaces: true }));

// Follow the bench: a save, a move made in another window, or a chart that is being worked out.
async function follow() {
  for (;;) {
    try {
      if (clicks || document.hidden) {
        await pause(50);
        continue;
      }
      let isNews = Boolean(document.querySelector("[data-pending]"));
      if (isNews) {
        await pause(150);
      } else {
        isNews = await news();
      }
      if (isNews && !clicks) await load(here(), {}, { keepsFaults: true });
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
    const response = await request(beside("/changes", { since: root.dataset.stamp }), { signal: stop.signal });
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
whenShown();
(filling.first() ?? document.querySelector("#editing [data-focus], #now [data-focus]") ?? document.querySelector("#turn [data-focus]"))?.focus();
if (filling.hasDraft() && (await go(filling.withDraft(here()), {}, { replaces: true }))) filling.first()?.focus();
if ((await rejoin(root, here()).catch(() => false)) && !clicks) { // a click meanwhile comes first
  await go(here(), {}, { replaces: true });
  document.querySelector("#now [data-focus]")?.focus();
}
follow();
