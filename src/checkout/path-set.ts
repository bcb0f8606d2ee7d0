import { parentsOfPath } from '../os/files.ts';

/** A set of paths in which a folder stands for all that is in it. */
export class PathSet {
  readonly #paths: Set<string>;
  readonly #parents: Set<string>;

  constructor(paths: readonly string[]) {
    this.#paths = new Set(paths);
    this.#parents = new Set(paths.flatMap(parentsOfPath));
  }

  covers(path: string): boolean {
    return this.#paths.has(path) || parentsOfPath(path).some((parent) => this.#paths.has(parent));
  }

  /** Whether the path itself, or something inside it, is in the set. */
  has(path: string): boolean {
    return this.#paths.has(path) || this.#parents.has(path);
  }

  /** Whether it covers the path or anything inside it. */
  touches(path: string): boolean {
    return this.covers(path) || this.#parents.has(path);
  }
}
