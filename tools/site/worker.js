// Python's side of python.js. A worker holds the application, or else works out odds.

import { restore } from "./image.js";
import { Storage } from "./storage.js";

/** @type {import("pyodide").PyodideAPI} */
let pyodide;
/** @type {any} */
let browser; // the module of that name in Python
/** @type {any} */
let application;
/** @type {Storage} */
let storage;

/** @param {any} value */
function fromPython(value) {
  if (!(value instanceof pyodide.ffi.PyProxy)) return value;
  try {
    return value.toJs({ create_pyproxies: false, dict_converter: Object.fromEntries });
  } finally {
    value.destroy();
  }
}

/**
 * @param {(...values: any[]) => any} callee
 * @param {unknown[]} values
 */
function invoke(callee, values) {
  const given = values.map((value) => (value instanceof Uint8Array ? pyodide.toPy(value) : value));
  try {
    return fromPython(callee(...given));
  } finally {
    for (const value of given) if (value instanceof pyodide.ffi.PyProxy) value.destroy();
  }
}

/** @type {Record<string, (...values: any[]) => unknown>} */
const functions = {
  /** @param {Record<string, Blob>} parts */
  async boot(parts) {
    pyodide = await restore(parts).catch((fault) => Promise.reject(new Error(fault, { cause: "browser" })));
    browser = pyodide.pyimport("rulewright.web.browser");
  },

  /** @param {boolean} followsAStop */
  async open(followsAStop) {
    storage = await Storage.open(pyodide.FS, "/data").catch((fault) => Promise.reject(new Error(fault, { cause: "storage" })));
    application = browser.Application(followsAStop);
  },

  /**
   * What a call has written is stored before it is answered.
   * @param {string} name
   * @param {unknown[]} values
   * @param {string} page
   */
  async apply(name, values, page) {
    const touchesFiles = !["stamp", "take_order", "deliver"].includes(name);
    for (;;) {
      if (touchesFiles && (await storage.pull())) application.follow_files();
      const value = invoke((...given) => application[name](...given), values);
      const outcome = touchesFiles ? await storage.push() : "same";
      if (outcome !== "conflict") {
        const status = invoke((given) => application.status(given), [page]);
        return { value, status, storage: { isBehind: storage.isBehind, hasWritten: outcome === "written" } };
      }
      // Another tab has just written the same file. Forget this call, and make it after that one.
      application.close();
      application.destroy();
      application = browser.Application();
    }
  },

  /** @param {Uint8Array} order */
  workOut: (order) => invoke((given) => browser.work_out(given), [order]),
};

onmessage = async ({ data: { name, values } }) => {
  try {
    postMessage({ value: await functions[name](...values) });
  } catch (fault) {
    postMessage({ fault: String(fault), cause: fault instanceof Error ? String(fault.cause) : "" });
  }
};
