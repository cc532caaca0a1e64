// From the loading page to the application's first page, which page.js then takes over.

import { plain } from "./addresses.js";
import { start } from "./calls.js";
import { here, href, request } from "./host.js";
import { download } from "./python.js";

/**
 * An error's `cause` names what the loading page is to say.
 * @param {(bytes: number) => void} progress
 */
export async function launch(progress) {
  try {
    localStorage.getItem("draft");
  } catch {
    throw new Error("the storage is refused", { cause: "storage" });
  }
  await download(progress);
  await start();
  const response = await request(here()).catch(() => null);
  await show(response && isPage(response) ? response : await request("/start"));
  await import("./page.js");
  navigator.serviceWorker?.register("service-worker.js").catch(console.warn);
}

/** @param {Response} response */
const isPage = (response) => response.headers.get("content-type")?.startsWith("text/html");

/** @param {Response} response */
async function show(response) {
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  await Promise.all([...page.querySelectorAll("link[rel=stylesheet]")].map(addStylesheet));
  history.replaceState(null, "", href(plain(response.url)));
  document.title = page.title;
  document.documentElement.lang = page.documentElement.lang;
  Object.assign(document.documentElement.dataset, page.documentElement.dataset);
  document.body.replaceWith(page.body);
}

/** @param {Element} named */
function addStylesheet(named) {
  const link = Object.assign(document.createElement("link"), { rel: "stylesheet" });
  link.href = new URL(`../${named.getAttribute("href")}`, import.meta.url).href;
  document.head.append(link);
  return new Promise((resolve, reject) => Object.assign(link, { onload: resolve, onerror: reject }));
}
