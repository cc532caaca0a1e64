// A page that is left open outlives its server: it is let in again, and asks for the game it had.

const bytes = (text) => new TextEncoder().encode(text);
const hex = (buffer) => [...new Uint8Array(buffer)].map((one) => one.toString(16).padStart(2, "0")).join("");

// As `fetch`, but a refusal is an error. If it came from a restarted server, the next try gets in.
export async function request(address, options = {}) {
  const response = await fetch(address, options);
  if (response.status !== 403) return response;
  const root = document.documentElement;
  const method = { name: "HMAC", hash: "SHA-256" };
  const key = await crypto.subtle.importKey("raw", bytes(root.dataset.key), method, false, ["sign"]);
  const proof = await crypto.subtle.sign(method, key, bytes(response.headers.get("rulewright-challenge")));
  const admission = await fetch("/changes", { headers: { "Rulewright-Proof": hex(proof) } });
  root.classList.toggle("locked", !admission.ok);
  throw new Error("refused");
}

// Takes the root of a page as it was served. True if the game has changed, so that it is stale.
export async function rejoin({ dataset: { stamp, setup, game } }) {
  if (game === undefined) return false; // the pack does not load yet
  const run = stamp.split("-")[0];
  const before = JSON.parse(sessionStorage.getItem("game") ?? "{}");
  const wasCutOff = before.game && before.run !== run && before.setup === setup && !game;
  const body = new URLSearchParams({ do: "rejoin", game: before.game });
  const response = wasCutOff && (await request("/play", { method: "POST", body }));
  sessionStorage.setItem("game", JSON.stringify({ run, setup, game }));
  return Boolean(response?.ok);
}
