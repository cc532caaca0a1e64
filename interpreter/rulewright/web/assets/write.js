// The Write view. It keeps the open file under review, and the handout at what the cursor is in.

import { beside, parsed, plain } from "./addresses.js";
import { byId } from "./dom.js";
import { here, href, request } from "./host.js";
import { hasDraft, OpenFile } from "./open-file.js";
import { plainEditor } from "./plain-editor.js";

/**
 * @import { Answer, Editor, Mark, Region } from "./editor-types.js"
 * @import { Page } from "./views.js"
 */

const AT_ONCE = 20; // ms after a key, for colours and the errors that show in this file alone
const AT_REST = 450; // and for the whole check, the handout and the odds

/**
 * Runs `work` a while after the latest call, and never twice at once.
 * @param {() => Promise<void>} work
 * @param {number} delay
 */
function debounced(work, delay) {
  let [timer, isRunning, isDue] = [0, false, false];
  async function run() {
    isDue = isRunning;
    if (isRunning) return;
    isRunning = true;
    await work().catch(() => {}); // the page itself says when the server is away
    isRunning = false;
    if (isDue) run();
  }
  return (wait = delay) => {
    clearTimeout(timer);
    isDue = false;
    timer = window.setTimeout(run, wait);
  };
}

class Desk {
  /** @type {Editor | null} */ editor = null;
  /** @type {OpenFile | null} */ file = null;
  /** @type {Region[]} */ regions = [];
  /** @type {{ text?: string, marks: (Mark | null)[], isWhole?: boolean }} */ told = { marks: [] };
  hadErrors = false;
  typedAt = -Infinity;
  address = here(); // after the Back button, the page's own may be another pack's
  listed = "";
  /** @type {string | undefined} */ warnedOf = undefined;
  seen = ""; // the state of the pack and the language, when it was last checked
  glanceSoon = debounced(() => this.glance(), AT_ONCE);
  checkSoon = debounced(() => this.check(), AT_REST);
  followSoon = debounced(async () => this.follow(), 200);

  /**
   * @param {HTMLElement} element
   * @param {Page} page
   */
  constructor(element, page) {
    this.element = element;
    this.page = page;
    const { in: pack, file = "" } = element.dataset;
    this.place = { ...(pack ? { in: pack } : {}), file };
    this.ready = this.open();
  }

  /**
   * @param {string} what
   * @param {Record<string, string | number>} [more]
   * @returns {Promise<Answer>}
   */
  async ask(what, more = {}) {
    if (!this.element.isConnected) return {};
    const fields = Object.entries({ ask: what, ...more }).map(([name, value]) => [name, String(value)]);
    const response = await request(beside("/editor", this.place, this.address), { method: "POST", body: new URLSearchParams(fields) });
    return response.json();
  }

  async open() {
    const { syntax = "", writable, part: key = "" } = this.element.dataset;
    const holder = byId("editor");
    const [read, code] = await Promise.all([
      syntax ? this.ask("read") : /** @type {Answer} */ ({}),
      import("./code-editor.js").catch(() => null), // an install that could not reach npm has no bundle
    ]);
    if (!this.element.isConnected) return;
    if (read.fault) holder.innerHTML = read.fault;
    if (read.text !== undefined) {
      this.editor = (code?.codeEditor ?? plainEditor)(holder, read.text, {
        syntax,
        isWritable: writable !== undefined,
        label: this.place.file,
        phrases: JSON.parse(byId("about-editor").dataset.phrases ?? "{}"),
        ask: (what, at) => this.ask(what, { text: this.editor?.text() ?? "", at }),
        changed: () => this.changed(),
        moved: () => this.followSoon(),
        define: (at) => this.define(at),
      });
      this.file = new OpenFile(key, this.editor, read, (what, more) => this.ask(what, more), (state) => {
        this.element.dataset.state = state;
        markDrafts();
      });
      this.file.restore();
      const isTouched = matchMedia("(pointer: coarse)").matches; // its keyboard would cover the page
      if (!isTouched && document.activeElement?.matches("body, #main, #item, a, summary")) this.editor.focus();
    }
    this.glanceSoon(0);
  }

  changed() {
    this.typedAt = performance.now();
    this.file?.note();
    this.glanceSoon();
    this.checkSoon();
  }

  // After every swap of the page.
  async shown() {
    this.address = here();
    await this.ready;
    if (!this.element.isConnected) return;
    const { dataset, lang } = document.documentElement;
    if (this.seen !== dataset.stamp + lang) this.checkSoon(0);
    this.seen = dataset.stamp + lang;
    this.goToLine();
    this.followSoon();
    if (await this.file?.catchUp(byId("about-editor").dataset.version ?? "")) this.checkSoon(0);
  }

  goToLine() {
    const address = parsed(here());
    const line = Number(address.searchParams.get("line"));
    if (!line || !this.editor) return;
    const before = this.editor.text().split("\n", line - 1);
    const at = before.reduce((sum, text) => sum + text.length + 1, 0);
    this.editor.select(at, at);
    address.searchParams.delete("line");
    history.replaceState(null, "", href(plain(address.href)));
  }

  /** @param {string} text */
  holds(text) {
    return this.element.isConnected && this.editor?.text() === text && !this.editor.isComposing();
  }

  async glance() {
    const text = this.editor?.text() ?? "";
    if (this.element.dataset.syntax !== "rules" || !this.holds(text)) return;
    const answer = await this.ask("glance", { text });
    if (!this.holds(text)) return;
    this.editor?.paint(answer.colours ?? []);
    this.regions = answer.regions ?? [];
    const isChecked = this.told.isWhole && this.told.text === text;
    if (!isChecked && (answer.list || this.hadErrors)) this.tell(text, answer, false);
    this.hadErrors = Boolean(answer.list);
    this.followSoon();
  }

  async check() {
    const text = this.editor?.text();
    if (text !== undefined && !this.holds(text)) return;
    const answer = await this.ask("check", text === undefined ? {} : { text });
    if (!this.element.isConnected || (text !== undefined && !this.holds(text))) return;
    this.tell(text, answer, true);
    this.regions = answer.regions ?? this.regions;
    if (answer.isNews) await this.page.refresh(this.wanted() ?? here());
  }

  /**
   * @param {string | undefined} text
   * @param {Answer} answer
   * @param {boolean} isWhole
   */
  tell(text, { marks = [], list, fault }, isWhole) {
    this.told = { text, marks, isWhole };
    this.editor?.mark(marks.filter((mark) => mark !== null));
    const html = list ?? fault ?? "";
    if (html !== this.listed) this.page.fill(byId("problems"), html);
    this.listed = html;
  }

  // The address that shows what the cursor is in or after, if the page shows something else.
  wanted() {
    const at = this.editor?.cursor() ?? -1;
    const { showable = "", shown } = byId("item").dataset;
    const keys = new Set(showable.split(" "));
    const region = this.regions.filter(({ from, kind, id }) => from <= at && keys.has(`${kind}:${id}`)).at(-1);
    return region && `${region.kind}:${region.id}` !== shown ? beside("/write", { ...this.place, [region.kind]: region.id }) : null;
  }

  async follow() {
    const address = this.element.isConnected && this.wanted();
    if (address) await this.page.refresh(address);
  }

  /** @param {number} at */
  async define(at) {
    const { from, to = 0, address } = await this.ask("define", { text: this.editor?.text() ?? "", at });
    if (from !== undefined) this.editor?.select(from, to);
    else if (address && (await this.leave())) await this.page.go(address);
  }

  async tidy() {
    const text = this.editor?.text() ?? "";
    const answer = await this.ask("format", { text });
    this.page.fill(byId("faults"), answer.fault ?? "");
    if (answer.text !== undefined && this.holds(text)) this.editor?.setText(answer.text);
  }

  // False if the text is still not saved.
  async save({ overwrites = false } = {}) {
    const fault = await this.file?.save(overwrites);
    this.page.fill(byId("faults"), fault ?? "");
    if (this.element.dataset.state === "conflict") byId("keep-mine").focus();
    return this.file?.isUnsaved !== true;
  }

  // What cannot be saved holds the reader back once. It stays in the browser if they go on.
  async leave() {
    if (!this.file?.isUnsaved) return true;
    const text = this.editor?.text();
    const mayGo = (await this.save().catch(() => true)) || this.warnedOf === text;
    this.warnedOf = text;
    return mayGo;
  }

  /** @param {HTMLElement} button */
  async press(button) {
    const { fix, mark } = button.dataset;
    const found = this.holds(this.told.text ?? "") && this.told.marks[Number(fix ?? mark)];
    if (found && fix && found.fix) this.editor?.replace(found.fix.from, found.fix.to, found.fix.insert);
    else if (found) this.editor?.select(found.from, found.to);
    else if (button.id === "save" || button.id === "keep-mine") await this.save({ overwrites: button.id !== "save" });
    else if (button.id === "discard" || button.id === "take-theirs") await this.file?.discard();
    else if (button.id === "tidy") await this.tidy();
    else return;
    if (this.element.dataset.state !== "conflict") this.editor?.focus();
  }
}

function markDrafts() {
  for (const link of document.querySelectorAll("#files a")) {
    link.classList.toggle("unsaved", hasDraft(link.getAttribute("data-file") ?? ""));
  }
}

/** @type {Desk | null} */
let desk = null;

/** @param {Page} page */
export function shown(page) {
  const element = document.getElementById("desk");
  if (desk && desk.element !== element) desk.editor?.destroy();
  desk = element && (desk?.element === element ? desk : new Desk(element, page));
  desk?.shown().catch(() => {});
  markDrafts();
  const link = document.getElementById("shared-link");
  if (link instanceof HTMLTextAreaElement) link.value = new URL(href(link.dataset.address ?? ""), document.baseURI).href;
}

// On the static site, a page that is being made would hold up the answer to the next key.
export const isBusy = () => desk !== null && performance.now() - desk.typedAt < 2 * AT_REST;

/** @param {Element} element */
export const leave = async (element) => element.matches("[data-stays]") || ((await desk?.leave()) ?? true);

/** @param {Promise<unknown> | undefined} work */
const unlessAway = (work) => work?.catch(() => document.documentElement.classList.add("offline"));

document.addEventListener("click", ({ target }) => {
  const button = target instanceof Element && target.closest("#desk button[type=button]");
  if (button instanceof HTMLElement) unlessAway(desk?.press(button));
});

document.addEventListener("keydown", (event) => {
  if (!desk || event.isComposing) return;
  const isCommand = (event.ctrlKey || event.metaKey) && !event.altKey && !event.shiftKey;
  // `code` too, since under a Russian layout the key is `ы`.
  const is = (/** @type {string} */ letter) =>
    /^[a-z]$/i.test(event.key) ? event.key.toUpperCase() === letter : event.code === `Key${letter}`;
  if (isCommand && is("S")) {
    event.preventDefault();
    unlessAway(desk.save());
  } else if (event.altKey && event.shiftKey && is("F") && document.getElementById("tidy")) {
    event.preventDefault();
    unlessAway(desk.tidy());
  } else if (event.key === "Escape" && document.activeElement?.closest("#file-menu[open]")) {
    byId("file-menu-summary").click();
    byId("file-menu-summary").focus();
  }
});

addEventListener("beforeunload", (event) => desk?.file?.isAtRisk && event.preventDefault());
