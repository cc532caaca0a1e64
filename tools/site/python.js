// Python in a worker. Its files are fetched once, so that another can start with no network.

const PARTS = ["engine", "script", "library", "memory", "files"];

/** @type {Record<string, Blob>} */
const parts = {};

/** @param {(bytes: number) => void} progress */
export async function download(progress) {
  let loaded = 0;
  /** @param {string} name */
  async function one(name) {
    const response = await fetch(new URL(`../python/${name}.bin`, import.meta.url));
    if (!response.ok || !response.body) throw new Error(`${response.url}: ${response.status}`);
    const counter = new TransformStream({
      transform(chunk, stream) {
        progress((loaded += chunk.length));
        stream.enqueue(chunk);
      },
    });
    parts[name] = await new Response(response.body.pipeThrough(counter)).blob();
  }
  await Promise.all(PARTS.map(one));
}

export class Python {
  #worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  /** @type {{resolve: (value: any) => void, reject: (fault: Error) => void} | undefined} */
  #waiting;

  constructor() {
    this.#worker.onmessage = ({ data }) =>
      "fault" in data ? this.#waiting?.reject(new Error(data.fault, { cause: data.cause })) : this.#waiting?.resolve(data.value);
    this.#worker.onerror = (event) => this.#waiting?.reject(new Error(event.message));
  }

  boot() {
    return this.call("boot", parts);
  }

  /**
   * One of the functions of worker.js, and only one at a time. After a failure it is of no more use.
   * @param {string} name
   * @param {...unknown} values
   * @returns {Promise<any>}
   */
  call(name, ...values) {
    return new Promise((resolve, reject) => {
      this.#waiting = { resolve, reject };
      this.#worker.postMessage({ name, values });
    });
  }

  end() {
    this.#worker.terminate();
    this.#waiting?.reject(new Error("stopped"));
  }
}
