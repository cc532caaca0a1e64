// What the Write view, its two editors and the application say to each other.

/**
 * @typedef {{ from: number, to: number }} Range
 * @typedef {Range & { insert: string, title: string }} Fix
 * @typedef {Range & { severity: "error" | "warning", message: string, hint: string, fix?: Fix }} Mark
 * @typedef {{ from: number, kind: string, id: string }} Region
 * @typedef {[from: number, to: number, colour: string]} Stretch
 * @typedef {{ text: string, kind: string, label: string | null, signature: string }} Option
 */

/**
 * `fault`, `list` and `html` come from templates, which have escaped every string.
 * @typedef {Partial<Range & {
 *   text: string, version: string, fault: string, isChanged: boolean, isNews: boolean,
 *   colours: Stretch[], regions: Region[], marks: (Mark | null)[], list: string,
 *   options: Option[], html: string, address: string,
 * }>} Answer
 */

/**
 * @typedef {object} Setting
 * @property {string} syntax `rules`, `yaml` or `plain`
 * @property {boolean} isWritable
 * @property {string} label
 * @property {Record<string, string>} phrases
 * @property {(what: string, at: number) => Promise<Answer>} ask
 * @property {() => void} changed also when an input method has finished a word
 * @property {() => void} moved
 * @property {(at: number) => Promise<void>} define
 */

/**
 * @typedef {object} Editor
 * @property {() => string} text
 * @property {(text: string) => void} setText
 * @property {(from: number, to: number, text: string) => void} replace
 * @property {() => number} cursor
 * @property {(from: number, to: number) => void} select
 * @property {() => boolean} isComposing
 * @property {(stretches: Stretch[]) => void} paint
 * @property {(marks: Mark[]) => void} mark
 * @property {() => void} focus
 * @property {() => void} destroy
 */

export {};
