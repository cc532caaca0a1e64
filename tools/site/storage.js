// Keeps a folder of Python's file system in IndexedDB, a record for each file, which all tabs share.
//
// Every write has a number, and `index` says which write each file is from. A tab takes what others
// have written before it works, and stores its own changes only if those files are as it saw them.

const RECENT = 2000; // milliseconds within which a file's time cannot tell of another change

/** @typedef {{writes: number, files: Map<string, number>}} Index */
/** @typedef {{bytes: Uint8Array, modified: number}} Stored */
/** @typedef {Stored & {write: number, sign: string}} Known */

/**
 * @param {IDBRequest} request
 * @returns {Promise<any>}
 */
const result = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

/** @param {IDBTransaction} transaction */
const committed = (transaction) =>
  new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error);
  });

/**
 * @param {IDBTransaction} transaction
 * @returns {Promise<Index>}
 */
const indexIn = async (transaction) => (await result(transaction.objectStore("index").get(0))) ?? { writes: 0, files: new Map() };

export class Storage {
  isBehind = false; // the browser has refused a write, so some changes are only in memory
  #fs;
  #folder;
  #database;
  /** @type {Map<string, Known>} */
  #known = new Map();

  /**
   * @param {any} fs
   * @param {string} folder
   */
  static async open(fs, folder) {
    const request = indexedDB.open("rulewright", 1);
    request.onupgradeneeded = () => ["index", "files"].forEach((name) => request.result.createObjectStore(name));
    const storage = new Storage(fs, folder, await result(request));
    fs.mkdirTree(folder);
    await storage.#take();
    return storage;
  }

  /**
   * @param {any} fs
   * @param {string} folder
   * @param {IDBDatabase} database
   */
  constructor(fs, folder, database) {
    this.#fs = fs;
    this.#folder = folder;
    this.#database = database;
  }

  // True if another tab had changed something. A database that cannot be read stops no work.
  pull() {
    return this.#take().catch(() => false);
  }

  async #take() {
    const transaction = this.#database.transaction(["index", "files"]);
    const { files } = await indexIn(transaction);
    const gone = [...this.#known.keys()].filter((path) => !files.has(path));
    const fresh = [...files].filter(([path, write]) => this.#known.get(path)?.write !== write);
    const records = await Promise.all(fresh.map(([path]) => result(transaction.objectStore("files").get(path))));
    for (const path of gone) this.#remove(path);
    fresh.forEach(([path, write], at) => this.#write(path, { ...records[at], write, sign: "" }));
    return gone.length + fresh.length > 0;
  }

  /**
   * All the changes or none. After a conflict with another tab they are undone.
   * @returns {Promise<"same" | "written" | "conflict" | "refused">}
   */
  async push() {
    const changes = this.#changes();
    try {
      const outcome = changes.size ? await this.#store(changes) : "same";
      if (outcome === "conflict" && !this.isBehind) this.#undo(changes);
      if (outcome !== "conflict") this.isBehind = false;
      return outcome;
    } catch (fault) {
      console.warn(fault);
      this.isBehind = true;
      return "refused";
    }
  }

  /** @param {Map<string, Stored | null>} changes */
  async #store(changes) {
    const transaction = this.#database.transaction(["index", "files"], "readwrite", { durability: "strict" });
    const index = await indexIn(transaction);
    if ([...changes.keys()].some((path) => index.files.get(path) !== this.#known.get(path)?.write)) return "conflict";
    const [files, write] = [transaction.objectStore("files"), (index.writes += 1)];
    for (const [path, file] of changes) {
      if (file) {
        files.put(file, path);
        index.files.set(path, write);
      } else {
        files.delete(path);
        index.files.delete(path);
      }
    }
    transaction.objectStore("index").put(index, 0);
    await committed(transaction);
    for (const [path, file] of changes) {
      if (file) this.#known.set(path, { ...file, write, sign: "" });
      else this.#known.delete(path);
    }
    return "written";
  }

  /** @param {Map<string, Stored | null>} changes */
  #undo(changes) {
    for (const path of changes.keys()) {
      const known = this.#known.get(path);
      if (known) this.#write(path, known);
      else this.#remove(path);
    }
  }

  // Each file that differs from what is stored, with null for one that is gone.
  #changes() {
    /** @type {Map<string, Stored | null>} */
    const changes = new Map([...this.#known.keys()].map((path) => [path, null]));
    for (const [path, status] of this.#walk("")) {
      const [known, sign] = [this.#known.get(path), [status.ino, status.size, +status.mtime, +status.ctime].join()];
      changes.delete(path);
      if (known?.sign === sign) continue;
      /** @type {Uint8Array} */
      const bytes = this.#fs.readFile(this.#folder + path);
      if (!known || indexedDB.cmp(/** @type {any} */ (known.bytes), bytes)) changes.set(path, { bytes, modified: +status.mtime });
      else if (Date.now() - status.ctime > RECENT) known.sign = sign;
    }
    return changes;
  }

  /**
   * @param {string} inner
   * @returns {Generator<[string, any]>}
   */
  *#walk(inner) {
    for (const name of this.#names(inner)) {
      const path = `${inner}/${name}`;
      const status = this.#fs.lstat(this.#folder + path);
      if (this.#fs.isDir(status.mode)) yield* this.#walk(path);
      else if (this.#fs.isFile(status.mode)) yield [path, status];
    }
  }

  /** @param {string} inner */
  #names(inner) {
    return /** @type {string[]} */ (this.#fs.readdir(this.#folder + inner)).filter((name) => name !== "." && name !== "..");
  }

  /**
   * In place, so that a saved game that is open sees it.
   * @param {string} path
   * @param {Known} file
   */
  #write(path, file) {
    this.#fs.mkdirTree(this.#folder + parentOf(path));
    this.#fs.writeFile(this.#folder + path, file.bytes);
    this.#fs.utime(this.#folder + path, file.modified, file.modified);
    this.#known.set(path, file);
  }

  /**
   * With the folders that this leaves empty.
   * @param {string} path
   */
  #remove(path) {
    this.#known.delete(path);
    if (!this.#fs.analyzePath(this.#folder + path).exists) return;
    this.#fs.unlink(this.#folder + path);
    for (let inner = parentOf(path); inner && !this.#names(inner).length; inner = parentOf(inner)) this.#fs.rmdir(this.#folder + inner);
  }
}

/** @param {string} path */
const parentOf = (path) => path.slice(0, path.lastIndexOf("/"));
