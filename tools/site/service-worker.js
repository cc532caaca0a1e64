// Keeps a copy of the site for when there is no network.
//
// All but index.html and the icon lie in a folder that is named for their contents, so a page never
// mixes two versions. An older copy stays until the last page that may be using it has closed.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
/** @type {{version: string, files: string[]}} */
const SITE = JSON.parse("{}"); // which the builder fills in
const PATIENCE = 3000; // milliseconds to wait for the newest index.html
const { scope } = worker.registration;
const prefix = `rulewright ${scope} `;
const name = prefix + SITE.version;

async function install() {
  const index = await fetch(scope + "index.html", { cache: "no-cache" });
  const html = await index.text();
  if (!html.includes(SITE.version)) throw new Error("the host has another version of the site by now");
  const cache = await caches.open(name);
  await cache.addAll(SITE.files);
  await cache.put(scope, new Response(html, { headers: { "Content-Type": "text/html; charset=utf-8" } }));
}

async function activate() {
  const names = (await caches.keys()).filter((one) => one.startsWith(prefix));
  await Promise.all(names.slice(0, names.indexOf(name)).map((one) => caches.delete(one)));
  await worker.clients.claim();
}

/** @param {Request} request */
async function front(request) {
  /** @type {Response | undefined} */
  const newest = await Promise.race([
    fetch(request.url, { cache: "no-cache", redirect: "manual" }).catch(() => undefined),
    new Promise((resolve) => setTimeout(resolve, PATIENCE)),
  ]);
  if (newest?.ok || newest?.type === "opaqueredirect") return newest;
  return (await caches.match(scope, { cacheName: name })) ?? fetch(request);
}

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(activate()));
worker.addEventListener("fetch", (event) => {
  const { request } = event;
  const { origin, pathname } = new URL(request.url);
  if (request.mode === "navigate") {
    if ([scope, scope + "index.html"].includes(origin + pathname)) event.respondWith(front(request));
  } else if (request.method === "GET") {
    event.respondWith(caches.match(request, { ignoreVary: true }).then((kept) => kept ?? fetch(request)));
  }
});
