// Indenting as one types. It is a guess from the first word of a line; "Tidy" asks the formatter.

import * as cm from "./codemirror.js";

const BLOCKS = "move|check|rule|entity|enum|upon|deck|card|tile|table|preset|ability|before|after|strategy|module|action|entry|if|for|while";
const BRANCHES = "on|case|option|elif|else";
const OPENS = new RegExp(`^\\s*(?:(?:replace|extend|hidden)\\s+)?(?:${BLOCKS}|${BRANCHES})(?:\\s+[^\\s=+.-]|\\s*$)`);
const CLOSES = new RegExp(`^\\s*(?:end\\s*$|(?:${BRANCHES})(?:\\s+[^\\s=+.-]|\\s*$))`);
const HAS_ITS_STEP = /^\s*(?:on|case|option|entry)\b[^"]*(?:"[^"]*"[^"]*)*:\s*\S/;
const STEP = 2;

/** @param {string} line */
const depth = (line) => line.search(/\S|$/);
/** @param {string} line */
const opens = (line) => OPENS.test(line) && !HAS_ITS_STEP.test(line);

/**
 * A word that closes a block steps back, if it still stands among that block's steps.
 * @param {InstanceType<typeof cm.EditorView>} view
 */
function newLine(view) {
  const { doc, selection, readOnly } = view.state;
  const { from, to } = selection.main;
  const line = doc.lineAt(from);
  const typed = line.text.slice(0, from - line.from);
  if (readOnly || !typed.trim() || line.text.slice(to - line.from).trim()) return false;
  let number = line.number - 1;
  while (number > 0 && !doc.line(number).text.trim()) number -= 1;
  const above = number ? doc.line(number).text : "";
  const isLevel = /^\s*(?:match|choose|spend)\s/.test(above) || HAS_ITS_STEP.test(above);
  const stepsBack = CLOSES.test(typed) && !isLevel && depth(typed) === depth(above) + (opens(above) ? STEP : 0);
  const own = Math.max(depth(typed) - (stepsBack ? STEP : 0), 0);
  const insert = `\n${" ".repeat(own + (opens(typed) ? STEP : 0))}`;
  const changes = view.state.changes([{ from: line.from, to: line.from + depth(typed) - own }, { from, to, insert }]);
  view.dispatch({ changes, selection: { anchor: changes.mapPos(to, 1) }, scrollIntoView: true, userEvent: "input" });
  return true;
}

export const indentation = cm.keymap.of([{ key: "Enter", run: newLine }]);
