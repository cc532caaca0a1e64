// The file in the editor. What is typed stays in the browser until it is saved, and is saved only
// over the version that it was typed on.

/**
 * @import { Answer, Editor } from "./editor-types.js"
 * @typedef {"saved" | "unsaved" | "conflict"} State
 */

const PREFIX = "typed:";

/** @param {string} key */
export const hasDraft = (key) => localStorage.getItem(PREFIX + key) !== null;

export class OpenFile {
  isKept = true; // in the browser's storage
  /** @type {string | null} */ kept = null;
  /** @type {Promise<unknown>} */ queue = Promise.resolve();

  /**
   * @param {string} key
   * @param {Editor} editor
   * @param {Answer} read
   * @param {(what: string, more?: Record<string, string>) => Promise<Answer>} ask
   * @param {(state: State) => void} show
   */
  constructor(key, editor, { text = "", version = "" }, ask, show) {
    this.key = PREFIX + key;
    this.editor = editor;
    this.saved = { text, version };
    this.typedOn = version;
    this.ask = ask;
    this.show = show;
  }

  get isUnsaved() {
    return this.editor.text() !== this.saved.text;
  }

  get isAtRisk() {
    return this.isUnsaved && !this.isKept;
  }

  restore() {
    this.kept = localStorage.getItem(this.key);
    if (this.kept) {
      const { text, version } = JSON.parse(this.kept);
      this.typedOn = version;
      this.editor.setText(text);
    }
    this.note();
  }

  // After any change to the text, or to what is known of the file.
  note() {
    const { isUnsaved } = this;
    if (!isUnsaved) this.typedOn = this.saved.version;
    try {
      if (isUnsaved) localStorage.setItem(this.key, (this.kept = JSON.stringify({ text: this.editor.text(), version: this.typedOn })));
      else if (localStorage.getItem(this.key) === this.kept) localStorage.removeItem(this.key); // not another window's
      this.isKept = true;
    } catch {
      this.isKept = false;
    }
    this.show(!isUnsaved ? "saved" : this.typedOn === this.saved.version ? "unsaved" : "conflict");
  }

  /**
   * A reading that passed a save would take it for another program's.
   * @template T
   * @param {() => Promise<T>} work
   */
  inTurn(work) {
    const done = this.queue.then(work);
    this.queue = done.catch(() => {});
    return done;
  }

  async read({ takesIt = false } = {}) {
    const { text, version } = await this.ask("read");
    if (text === undefined || version === undefined) return;
    const isTaken = takesIt || !this.isUnsaved;
    if (text === this.saved.text && this.typedOn === this.saved.version) this.typedOn = version;
    this.saved = { text, version };
    if (isTaken) this.editor.setText(text);
    this.note();
  }

  /**
   * True if the file was not as it had been.
   * @param {string} version as a page has it
   */
  catchUp(version) {
    return this.inTurn(async () => {
      const before = this.saved.version;
      if (version !== before) await this.read();
      return this.saved.version !== before;
    });
  }

  discard() {
    return this.inTurn(() => this.read({ takesIt: true }));
  }

  /**
   * Gives any fault, as HTML.
   * @param {boolean} overwrites the version that another program has left
   */
  save(overwrites) {
    return this.inTurn(async () => {
      if (!this.isUnsaved) return undefined;
      const text = this.editor.text();
      const { version, fault, isChanged } = await this.ask("save", { text, version: overwrites ? this.saved.version : this.typedOn });
      if (isChanged) await this.read();
      if (version === undefined) return isChanged && this.typedOn !== this.saved.version ? undefined : fault;
      this.saved = { text, version };
      this.typedOn = version;
      this.note();
      return undefined;
    });
  }
}
