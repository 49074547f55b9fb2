import type { Cache } from "./cache.ts";

/** Many small values in one file of a cache. What a process did not ask for is gone once it saves. */
export class Memo<T> {
  readonly #cache: Cache<[string, T][]>;
  readonly #name: string;
  readonly #found: Map<string, T>;
  readonly #used = new Map<string, T>();

  constructor(cache: Cache<[string, T][]>, name: string) {
    this.#cache = cache;
    this.#name = name;
    this.#found = new Map(cache.load(name));
  }

  get(key: string): T | undefined {
    const value = this.#used.get(key) ?? this.#found.get(key);
    if (value !== undefined) this.#used.set(key, value);
    return value;
  }

  set(key: string, value: T): void {
    this.#used.set(key, value);
  }

  save(): void {
    const used = [...this.#used];
    if (used.length !== this.#found.size || used.some(([key, value]) => this.#found.get(key) !== value))
      this.#cache.save(this.#name, used);
  }
}
