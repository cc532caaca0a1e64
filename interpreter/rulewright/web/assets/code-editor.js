// CodeMirror, on the answers of the editor service.

import * as cm from "./codemirror.js";
import { indentation } from "./indentation.js";

/**
 * @import { Editor, Mark, Setting, Stretch } from "./editor-types.js"
 * @typedef {InstanceType<typeof cm.EditorView>} View
 * @typedef {{ pos: number, end?: number, create: () => { dom: HTMLElement } }} Tooltip
 */

// The page's policy is that of the run that served it, also after a restart.
const NONCE = document.documentElement.dataset.nonce ?? "";

/** @type {ReturnType<typeof cm.StateEffect.define<Stretch[]>>} */
const painting = cm.StateEffect.define();

// Between two answers, the colours move with their text.
const colours = cm.StateField.define({
  create: () => cm.Decoration.none,
  update(old, transaction) {
    const stretches = transaction.effects.find((effect) => effect.is(painting))?.value;
    if (!stretches) return old.map(transaction.changes);
    const marks = /** @type {Stretch[]} */ (stretches).filter(([from, to]) => from < to);
    return cm.Decoration.set(marks.map(([from, to, colour]) => cm.Decoration.mark({ class: `as-${colour}` }).range(from, to)), true);
  },
  provide: (field) => cm.EditorView.decorations.from(field),
});

/**
 * With what is in backticks as code.
 * @param {string} tag
 * @param {string} text
 */
function sentence(tag, text) {
  const element = document.createElement(tag);
  text.split(/`([^`]*)`/).forEach((piece, at) => {
    element.append(at % 2 ? Object.assign(document.createElement("code"), { textContent: piece }) : piece);
  });
  return element;
}

/** @param {Mark} mark */
function diagnostic({ from, to, severity, message, hint, fix }) {
  /** @type {(view: View, start: number) => void} */
  const apply = (view, start) => {
    if (fix) view.dispatch({ changes: { from: fix.from - from + start, to: fix.to - from + start, insert: fix.insert } });
    view.focus();
  };
  const renderMessage = () => {
    const holder = document.createElement("div");
    holder.append(sentence("b", message), Object.assign(sentence("p", hint), { className: "hint" }));
    return holder;
  };
  return { from, to, severity, message, renderMessage, actions: fix ? [{ name: fix.title.replaceAll("`", ""), apply }] : [] };
}

/** @param {Setting} setting */
function completion({ ask }) {
  return cm.autocompletion({
    icons: false,
    selectOnOpen: false, // or Enter after `end` would take a suggestion
    override: [
      async (context) => {
        if (!context.explicit && !context.matchBefore(/[\p{L}_.]\w*$/u)) return null;
        const { options, from = 0, to } = await ask("complete", context.pos).catch(() => ({ options: null, from: 0, to: 0 }));
        if (!options) return null;
        return {
          from,
          to,
          validFor: /^[\p{L}\p{N}_]*$/u,
          options: options.map(({ text, label, signature }, rank) => ({
            label: text.trim(),
            apply: text,
            detail: label ?? undefined,
            info: signature.trim() === text.trim() ? undefined : signature || undefined,
            boost: Math.max(99 - rank, -99),
          })),
        };
      },
    ],
  });
}

/** @param {Setting} setting */
function explanations({ ask, define }) {
  /** @type {(view: View, at: number) => Promise<Tooltip | null>} */
  async function fetched(view, at) {
    const { doc } = view.state;
    const { html, from = 0, to } = await ask("hover", at).catch(() => ({ html: "", from: 0, to: 0 }));
    if (!html || doc !== view.state.doc) return null;
    const dom = Object.assign(document.createElement("div"), { className: "explanation", innerHTML: html, role: "status" });
    dom.querySelector("[data-define]")?.addEventListener("click", () => define(at));
    return { pos: from, end: to, create: () => ({ dom }) };
  }

  // CodeMirror drops a tooltip that is still on its way at any update, so a key fetches it first.
  /** @type {Tooltip | null | undefined} */
  let ready;
  const hover = cm.hoverTooltip((view, at) => (ready === undefined ? fetched(view, at) : ready), { hideOnChange: true });
  /** @type {(view: View, at: number) => Promise<void>} */
  async function explain(view, at) {
    ready = await fetched(view, at);
    if (view.state.selection.main.head === at) cm.activateHover(view, at, 1, { until: (it) => Boolean(it.selection) || it.docChanged });
    ready = undefined;
  }
  /** @type {(act: (view: View, at: number) => unknown) => (view: View) => boolean} */
  const atCursor = (act) => (view) => {
    act(view, view.state.selection.main.head);
    return true;
  };
  return [
    hover,
    cm.keymap.of([
      { key: "F1", run: atCursor(explain) },
      { key: "F12", run: atCursor((_, at) => define(at)) },
    ]),
    cm.EditorView.domEventHandlers({
      mousedown(event, view) {
        const at = (event.ctrlKey || event.metaKey) && view.posAtCoords(event);
        if (typeof at === "number") define(at);
        return typeof at === "number";
      },
    }),
  ];
}

/**
 * Tab takes the first suggestion, if there are any. Otherwise it leaves the editor, as on any page.
 * @param {View} view
 */
function takeSuggestion(view) {
  const down = cm.completionKeymap.find(({ key }) => key === "ArrowDown");
  return cm.acceptCompletion(view) || Boolean(down?.run?.(view) && cm.acceptCompletion(view));
}

/** @param {View} view */
function closeTooltips(view) {
  view.dispatch({ effects: cm.closeHoverTooltips });
  return false;
}

/**
 * @param {HTMLElement} holder
 * @param {string} text
 * @param {Setting} setting
 * @returns {Editor}
 */
export function codeEditor(holder, text, setting) {
  const { syntax, isWritable, label, phrases, changed, moved } = setting;
  const view = new cm.EditorView({
    parent: holder,
    doc: text,
    extensions: [
      cm.EditorView.cspNonce.of(NONCE),
      cm.EditorState.readOnly.of(!isWritable),
      cm.EditorState.phrases.of(phrases),
      cm.EditorView.contentAttributes.of({ id: "text", "aria-label": label, tabindex: "0" }),
      cm.EditorView.lineWrapping,
      cm.lineNumbers(),
      cm.highlightActiveLine(),
      cm.highlightActiveLineGutter(),
      cm.highlightSpecialChars(),
      cm.history(),
      cm.search({ top: true }),
      cm.indentUnit.of("  "),
      syntax === "rules" ? [colours, indentation, cm.closeBrackets(), completion(setting), explanations(setting)] : [],
      syntax === "yaml" ? [cm.yaml(), cm.syntaxHighlighting(cm.classHighlighter)] : [],
      cm.keymap.of([
        { key: "Tab", run: takeSuggestion },
        { key: "Escape", run: closeTooltips },
        ...cm.closeBracketsKeymap,
        ...cm.defaultKeymap,
        ...cm.searchKeymap,
        ...cm.historyKeymap,
        ...cm.lintKeymap.filter(({ key }) => key === "F8"),
      ]),
      cm.EditorView.updateListener.of((update) => {
        if (update.docChanged) changed();
        if (update.selectionSet) moved();
      }),
      cm.EditorView.domEventObservers({ compositionend: () => void setTimeout(changed, 50) }),
    ],
  });

  /** @type {(from: number, to: number, insert: string) => void} */
  const replace = (from, to, insert) => view.dispatch({ changes: { from, to, insert }, annotations: cm.isolateHistory.of("full") });
  return {
    text: () => view.state.doc.toString(),
    setText(whole) { // only what differs, so that the cursor stays
      const old = view.state.doc.toString();
      const most = Math.min(old.length, whole.length);
      let [head, tail] = [0, 0];
      while (head < most && old[head] === whole[head]) head += 1;
      while (tail < most - head && old.at(-1 - tail) === whole.at(-1 - tail)) tail += 1;
      if (old !== whole) replace(head, old.length - tail, whole.slice(head, whole.length - tail));
    },
    replace,
    cursor: () => view.state.selection.main.head,
    select(from, to) {
      const [anchor, head] = [from, to].map((at) => Math.min(at, view.state.doc.length));
      view.dispatch({ selection: { anchor, head }, effects: cm.EditorView.scrollIntoView(anchor, { y: "center" }) });
      view.focus();
    },
    isComposing: () => view.compositionStarted,
    paint: (stretches) => view.dispatch({ effects: painting.of(stretches) }),
    mark: (marks) => view.dispatch(cm.setDiagnostics(view.state, marks.map(diagnostic))),
    focus: () => view.focus(),
    destroy: () => view.destroy(),
  };
}
