// The application's addresses, such as `/play?lang=ru`, wherever the page itself is.

import { here } from "./host.js";

/** @param {string} address */
export const parsed = (address) => new URL(address, "http://studio.invalid");

/**
 * Takes a whole URL too.
 * @param {string} address
 */
export function plain(address) {
  const { pathname, search } = parsed(address);
  return pathname + search;
}

/**
 * A path of the same pack, in the same language.
 * @param {string} path
 * @param {Record<string, string>} more
 */
export function beside(path, more = {}, address = here()) {
  const carried = [...parsed(address).searchParams].filter(([name]) => name === "open" || name === "lang");
  return plain(`${path}?${new URLSearchParams([...carried, ...Object.entries(more)])}`);
}
