// A page that is left open outlives its server, and asks the next one for the game that it had.

import { parsed, plain } from "./addresses.js";
import { present } from "./dom.js";
import { request } from "./host.js";

/**
 * Takes the root of a page as it was served. True if the game has changed, so that it is stale.
 * @param {HTMLElement} root
 * @param {string} address
 */
export async function rejoin({ dataset: { stamp, setup, game } }, address) {
  if (game === undefined) return false; // the pack does not load yet
  const run = present(stamp).split("-")[0];
  const before = JSON.parse(sessionStorage.getItem("game") ?? "{}");
  const wasCutOff = before.game && before.run !== run && before.setup === setup && !game;
  const body = new URLSearchParams({ do: "rejoin", game: before.game });
  const pack = [...parsed(address).searchParams].filter(([name]) => name === "open");
  const response = wasCutOff && (await request(plain(`/play?${new URLSearchParams(pack)}`), { method: "POST", body }));
  sessionStorage.setItem("game", JSON.stringify({ run, setup, game }));
  return Boolean(response?.ok);
}
