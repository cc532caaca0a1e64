// Rows of odds are worked out in a second worker, so that no page waits for them.

import { Python } from "./python.js";

/** @type {Python | null} */
let python = null;
/** @type {"idle" | "fetching" | "working"} */
let state = "idle";

/**
 * Told after each call how the odds stand.
 * @param {string} odds
 * @param {(name: string, values: unknown[]) => Promise<any>} call
 */
export function followOdds(odds, call) {
  if (odds === "due" && state === "idle") {
    workOutRow(call).catch(console.warn);
  } else if (odds !== "taken" && state === "working") {
    python?.end();
  }
}

/** @param {(name: string, values: unknown[]) => Promise<any>} call */
async function workOutRow(call) {
  state = "fetching";
  let result;
  try {
    const order = await call("take_order", []);
    if (!order) return;
    state = "working";
    if (!python) await (python = new Python()).boot();
    result = await python.call("workOut", order);
  } catch {
    python?.end();
    python = null;
  } finally {
    state = "idle";
  }
  await call("deliver", [result]);
}
