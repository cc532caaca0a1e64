// The application's address is the page's fragment, so the site needs nothing of its host.

export const here = () => (location.hash.startsWith("#/") ? location.hash.slice(1) : "/");

/** @param {string} address */
export const href = (address) => `#${address}`;
