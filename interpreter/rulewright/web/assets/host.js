// How the page reaches the application under `serve`. The static site has another file in its place.
// An address here is the application's own, such as `/play?lang=ru`.

/** @param {string} text */
const bytes = (text) => new TextEncoder().encode(text);
/** @param {ArrayBuffer} buffer */
const hex = (buffer) => [...new Uint8Array(buffer)].map((one) => one.toString(16).padStart(2, "0")).join("");

// The address that the page shows.
export const here = () => location.pathname + location.search;

/**
 * An address as a link or the address bar has it.
 * @param {string} address
 */
export const href = (address) => address;

/**
 * As `fetch`, but a refusal is an error. If it came from a restarted server, the next try gets in:
 * the page signs its challenge.
 * @param {string} address
 * @param {RequestInit} options
 */
export async function request(address, options = {}) {
  const response = await fetch(address, options);
  if (response.status !== 403) return response;
  const root = document.documentElement;
  const method = { name: "HMAC", hash: "SHA-256" };
  const key = await crypto.subtle.importKey("raw", bytes(root.dataset.key ?? ""), method, false, ["sign"]);
  const proof = await crypto.subtle.sign(method, key, bytes(response.headers.get("rulewright-challenge") ?? ""));
  const admission = await fetch("/changes", { headers: { "Rulewright-Proof": hex(proof) } });
  root.classList.toggle("locked", !admission.ok);
  throw new Error("refused");
}
