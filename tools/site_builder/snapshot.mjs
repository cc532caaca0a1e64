// Runs warm_up.py in Pyodide, and writes Python's memory to a file. See image.py.

import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import process from "node:process";
import { pathToFileURL, URL } from "node:url";

const [engine, scratch] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(join(engine, "pyodide.mjs")).href);

// What was freed would compress as badly as what is in use. So take it all, clear it and give it back.
function wipeFreeMemory(module) {
  const [top, taken] = [module._sbrk(0), []];
  for (let size = 2 ** 20; size >= 8; size /= 2) {
    for (let at = 0; at < top; ) {
      taken.push((at = module._malloc(size)));
      module.HEAPU8.fill(0, at, at + size);
    }
  }
  taken.forEach((at) => module._free(at));
}

try {
  const env = { RULEWRIGHT_DATA: "/data", RULEWRIGHT_CACHE: "/cache", PYTHONNODEBUGRANGES: "1" };
  const pyodide = await loadPyodide({ _makeSnapshot: true, env });
  const folders = { "/app": join(scratch, "app"), "/cache": join(scratch, "cache"), "/scratch": scratch };
  for (const [path, root] of Object.entries(folders)) {
    pyodide.FS.mkdir(path);
    pyodide.FS.mount(pyodide.FS.filesystems.NODEFS, { root }, path);
  }
  pyodide.runPython(readFileSync(new URL("warm_up.py", import.meta.url), "utf8"));
  wipeFreeMemory(pyodide._module);
  // See `trampolineIn` in tools/site/image.js.
  const { HEAP32, __PyRuntime, __PyEM_EMSCRIPTEN_TRAMPOLINE_OFFSET } = pyodide._module;
  HEAP32[(__PyRuntime + HEAP32[__PyEM_EMSCRIPTEN_TRAMPOLINE_OFFSET / 4]) / 4] = 0;
  writeFileSync(join(scratch, "memory"), pyodide.makeMemorySnapshot());
} catch (fault) {
  process.stderr.write(`${fault}\n`); // Node would print a line of Pyodide that is 1 MB long
  process.exitCode = 1;
}
