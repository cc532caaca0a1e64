// Starting Pyodide from the image of its memory that the builder took, with everything imported.

/**
 * @param {Record<string, Blob>} parts
 * @returns {Promise<import("pyodide").PyodideAPI>}
 */
export async function restore(parts) {
  const folder = new URL("../python/", import.meta.url).href;
  const engine = WebAssembly.compileStreaming(inflated(parts.engine, "application/wasm"));
  const [memory, files] = [parts.memory, parts.files].map((part) => inflated(part).arrayBuffer());
  // Pyodide gets its files from us, whatever types the host serves, and can reach nothing else.
  // It would also wait for ever for an engine that this browser cannot compile.
  const compiled = await engine;
  globalThis.fetch = async (address) => (String(address).endsWith("python_stdlib.zip") ? inflated(parts.library) : new Response());
  WebAssembly.instantiateStreaming = async (_, imports) => ({ module: compiled, instance: await WebAssembly.instantiate(compiled, imports) });

  const script = URL.createObjectURL(await inflated(parts.script, "text/javascript").blob());
  const [{ loadPyodide }, { default: createModule }] = await Promise.all([import(`${folder}pyodide.js`), import(script)]);
  const { listing, lock, contents } = unpacked(await files);
  let trampoline = 0;
  const pyodide = await loadPyodide({
    indexURL: folder,
    lockFileContents: lock,
    _loadSnapshot: memory,
    /** @param {unknown} settings */
    async createPyodideModule(settings) {
      const module = await createModule(settings);
      trampoline = module.HEAP32[trampolineIn(module)];
      module._sbrk((await memory).byteLength - module._sbrk(0)); // Pyodide does not make room for it
      return module;
    },
  });
  pyodide._module.HEAP32[trampolineIn(pyodide._module)] = trampoline;

  let at = 0;
  for (const [path, size] of listing) {
    pyodide.FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    pyodide.FS.writeFile(path, contents.subarray(at, (at += size)), { canOwn: true });
  }
  pyodide.runPython("import importlib; importlib.invalidate_caches()"); // the image knew other files
  return pyodide;
}

/**
 * Where Python keeps how it calls C functions. The quick way depends on the browser, so the image
 * has 0 there, for the way that works in all of them.
 * @param {any} module
 * @returns {number}
 */
export const trampolineIn = (module) => (module.__PyRuntime + module.HEAP32[module.__PyEM_EMSCRIPTEN_TRAMPOLINE_OFFSET / 4]) / 4;

/**
 * @param {Blob} part
 * @param {string} [type]
 */
const inflated = (part, type = "") => new Response(part.stream().pipeThrough(new DecompressionStream("gzip")), { headers: { "Content-Type": type } });

/**
 * A line of JSON, and then the contents of the files that it lists.
 * @param {ArrayBuffer} buffer
 * @returns {{listing: [string, number][], lock: object, contents: Uint8Array}}
 */
function unpacked(buffer) {
  const bytes = new Uint8Array(buffer);
  const end = bytes.indexOf(10);
  return { ...JSON.parse(new TextDecoder().decode(bytes.subarray(0, end))), contents: bytes.subarray(end + 1) };
}
