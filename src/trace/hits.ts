import type { TestRef } from '../runners/suite.ts';

/** Stands for every test of a run, where a probe cannot tell which one is running. */
export const ANY_TEST: TestRef = { file: '', name: '' };

/** Past these, a site is known only by its test files, and then not at all. They keep the memory flat on a large suite. */
const MOST_TESTS = 100;
const MOST_FILES = 300;

export const keyOf = ({ file, name }: TestRef): string => (name ? `${file}::${name}` : file);

export function distinct(tests: readonly TestRef[]): TestRef[] {
  return [...new Map(tests.map((test) => [keyOf(test), test])).values()];
}

/** The tests that reached each site in one run. */
export class Hits {
  readonly #bySite = new Map<number, { tests: Set<TestRef>; grain: 'test' | 'file' | 'run' }>();
  /** One object for each test, however many sites it reaches, by file and name. */
  readonly #tests = new Map<string, Map<string, TestRef>>();

  add(site: number, test: TestRef): void {
    const entry = this.#bySite.get(site) ?? { tests: new Set(), grain: 'test' };
    this.#bySite.set(site, entry);
    if (entry.grain === 'run') return;
    entry.tests.add(this.#shared(entry.grain === 'file' ? { file: test.file, name: '' } : test));
    if (entry.grain === 'test' && entry.tests.size > MOST_TESTS) {
      entry.tests = new Set([...entry.tests].map(({ file }) => this.#shared({ file, name: '' })));
      entry.grain = 'file';
    }
    if (entry.tests.size > MOST_FILES) Object.assign(entry, { tests: new Set([ANY_TEST]), grain: 'run' });
  }

  of(site: number): TestRef[] {
    return [...(this.#bySite.get(site)?.tests ?? [])];
  }

  get isEmpty(): boolean {
    return this.#bySite.size === 0;
  }

  #shared({ file, name }: TestRef): TestRef {
    const inFile = this.#tests.get(file) ?? new Map<string, TestRef>();
    // A slice of a string keeps the whole of it alive, and so would keep the whole log.
    const test = inFile.get(name) ?? { file, name: structuredClone(name) };
    this.#tests.set(file, inFile.set(test.name, test));
    return test;
  }
}

/** Whether the two may be the same test. Either may be known only by its file or folder, or not at all. */
export function mayBeSame(a: TestRef, b: TestRef): boolean {
  const holds = ({ file }: TestRef, inner: TestRef): boolean =>
    file === inner.file || file === '' || (file.endsWith('/') && inner.file.startsWith(file.replace(/^\.\//, '')));
  return (holds(a, b) || holds(b, a)) && (a.name === b.name || !a.name || !b.name);
}
