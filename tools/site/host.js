// How the page reaches the application in the static site: in a worker, not over the network.
// An address here is the application's own, such as `/play?lang=ru`. It is kept after the `#`.

import { call, nextChange, tellOfInterruption } from "./calls.js";
import { here } from "./place.js";

export { here, href } from "./place.js";

/**
 * As `fetch`.
 * @param {string} address
 * @param {RequestInit} [options]
 * @returns {Promise<Response>}
 */
export async function request(address, { method = "GET", body, signal } = {}) {
  const url = new URL(address, "http://studio.invalid");
  if (url.pathname === "/changes") return changes(address, url.searchParams.get("since"), signal);
  if (method === "POST") askToKeepStorage();
  const languages = navigator.languages.join(",");
  try {
    const answer = await call("respond", [method, address, String(body ?? ""), languages], signal);
    if (answer.status === 500) tellOfInterruption();
    const response = new Response(answer.body.length ? answer.body : null, answer);
    return Object.defineProperty(response, "url", { value: answer.address });
  } catch (fault) {
    // The page would ask for itself again, and be stuck again.
    if (method === "GET" && !signal?.aborted && viewOf(address) === viewOf(here())) leavePack();
    throw fault;
  }
}

/**
 * Answers as soon as the bench is no longer as the page saw it.
 * @param {string} address
 * @param {string | null} since
 * @param {AbortSignal | null} [signal]
 */
async function changes(address, since, signal) {
  for (;;) {
    const stamp = await call("stamp", [address], signal);
    if (stamp !== since) return new Response(stamp);
    await nextChange(signal);
  }
}

/** @param {string} address */
function viewOf(address) {
  const { pathname, searchParams } = new URL(address, "http://studio.invalid");
  return `${pathname} ${searchParams.get("open")}`;
}

function leavePack() {
  const lang = new URL(here(), "http://studio.invalid").searchParams.get("lang");
  location.hash = lang ? `/start?${new URLSearchParams({ lang })}` : "/start";
}

let hasAsked = false;

// Not before there is work to keep, because Firefox puts the question to the user.
function askToKeepStorage() {
  if (!hasAsked) navigator.storage?.persist().catch(console.warn);
  hasAsked = true;
}
