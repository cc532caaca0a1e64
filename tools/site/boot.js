// The first script. It is no module, so that it runs even where the rest cannot, and can say why.

(async () => {
  const bytes = Number(document.currentScript?.dataset.bytes);
  const parts = /** @type {HTMLElement[]} */ ([...document.querySelectorAll("#loading > [lang]")]);
  const wanted = navigator.languages.map((code) => parts.find((part) => part.lang === code.split("-")[0]));
  const words = wanted.find(Boolean) ?? parts[0];
  const bar = /** @type {HTMLProgressElement} */ (words.querySelector("progress"));
  document.documentElement.lang = words.lang;
  words.hidden = false;

  /** @param {string} cause */
  function fail(cause) {
    bar.parentElement?.remove();
    (words.querySelector(`[data-fault="${cause}"]`) ?? words.querySelector("[data-fault=download]"))?.removeAttribute("hidden");
  }

  if (location.protocol === "file:") return fail("file");
  if (!["WebAssembly", "Worker", "DecompressionStream"].every((name) => name in window)) return fail("browser");
  try {
    const { launch } = await import("./launch.js");
    await launch((loaded) => (loaded < bytes ? (bar.value = loaded / bytes) : bar.removeAttribute("value")));
  } catch (fault) {
    console.error(fault);
    fail(String(/** @type {Error} */ (fault).cause));
  }
})();
