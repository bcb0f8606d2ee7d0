import { readFileSync } from 'node:fs';
import { parseEnv } from 'node:util';
import type { Command } from '../text/command-line.ts';
import { decodeText } from '../text/encoding.ts';
import { Finder, SHORTEST } from './finder.ts';
import { envFilesIn, secretsInCommand, secretsInVariable } from './sources.ts';

/** A field of a JSON or XML credential that is shorter than this is more likely a name than a value. */
const SHORTEST_FIELD = 16;
/** Ids, times and fixed words that we make. A secret in one is there by chance, and hiding it would spoil the format. */
const OUR_FIELD =
  /^(?:head|headAfter|tree|pendingTree|base|\w*[sS]ha256|\w+At|code|kind|outcome|break|write)=[\w:.-]+$/;

/** The values that must not leave a job. They grow in number as its commands ask for masks. */
export class Secrets {
  /** Passes a mask on to the runner. */
  onMask: ((value: string) => void) | undefined;
  readonly #known = new Map<string, 'unvetted' | 'secret' | 'committed'>();
  readonly #folders = new Set<string>();
  #finder: Finder | undefined;

  addFromEnvironment(env: NodeJS.ProcessEnv): void {
    for (const [name, value = ''] of Object.entries(env)) this.add(secretsInVariable(name, value));
  }

  addFromFilesIn(folder: string): void {
    this.#folders.add(folder);
    for (const path of envFilesIn(folder)) this.addFromEnvironment(parseEnv(decodeText(readFileSync(path))));
  }

  /** Each counts as a secret until `vet` finds it committed. */
  add(values: readonly string[], status: 'unvetted' | 'secret' = 'unvetted'): void {
    for (const part of values.flatMap(partsOf).filter((each) => !this.#known.has(each))) {
      this.#known.set(part, status);
      this.#finder = undefined;
    }
  }

  addFromCommand(command: Command): void {
    if (typeof command === 'string') this.add(secretsInCommand(command));
    else
      for (const word of command) {
        const [, name = '', value = word] = /^([\w.-]+)=(.*)/s.exec(word) ?? [];
        this.add(secretsInVariable(name, value));
      }
  }

  /** A committed value is public, and so no secret. `search` gives a text with those of the lines that are committed. */
  async vet(search: (lines: string[]) => Promise<string>): Promise<void> {
    const linesOf = (value: string): string[] => value.split(/[\r\n]/).filter((line) => line.trim());
    const values = this.#withStatus('unvetted');
    if (values.length === 0) return;
    const found = await search(values.flatMap(linesOf));
    for (const value of values)
      this.#known.set(value, linesOf(value).every((line) => found.includes(line)) ? 'committed' : 'secret');
    this.#finder = undefined;
  }

  isCommitted(value: string): boolean {
    return this.#known.get(value) === 'committed';
  }

  get values(): string[] {
    return [...this.#withStatus('secret'), ...this.#withStatus('unvetted')];
  }

  /** A finder for the secrets that are known now. */
  get finder(): Finder {
    this.#finder ??= new Finder(this.values);
    return this.#finder;
  }

  hide(text: string): string {
    return this.finder.replace(text);
  }

  /** A copy of plain data with the secrets hidden in all its text. The casts hold because the shape stays the same. */
  hideIn<T>(data: T, key = ''): T {
    if (typeof data === 'string') return OUR_FIELD.test(`${key}=${data}`) ? data : (this.hide(data) as T);
    if (Array.isArray(data)) return data.map((each) => this.hideIn(each)) as T;
    if (!data || Object.getPrototypeOf(data) !== Object.prototype) return data;
    return Object.fromEntries(Object.entries(data).map(([name, each]) => [name, this.hideIn(each, name)])) as T;
  }

  /** A copy without the variables that are a secret or hold one. */
  environmentWithout(env: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
    return Object.fromEntries(Object.entries(env).filter(([, value = '']) => this.hide(value) === value));
  }

  /** The `.env` files that hold a secret, as they are and with nothing where each secret was. */
  filesWithout(): { path: string; original: Buffer; without: string }[] {
    return [...this.#folders].flatMap(envFilesIn).flatMap((path) => {
      const original = readFileSync(path);
      const without = this.finder.replace(decodeText(original), '');
      return without === decodeText(original) ? [] : [{ path, original, without }];
    });
  }

  /** The command with nothing where each secret was, as in `API_KEY= npm test`. */
  commandWithout(command: Command): Command {
    const strip = (text: string): string => this.finder.replace(text, '');
    return typeof command === 'string' ? strip(command) : command.map(strip);
  }

  #withStatus(wanted: string): string[] {
    return [...this.#known].flatMap(([value, status]) => (status === wanted ? [value] : []));
  }
}

/** A value, and each line or field of it that may be printed alone. Without quotes and tags, so reports still parse. */
function partsOf(value: string): string[] {
  const lines = value.split(/[\r\n]/).filter((line) => !/["<>]/.test(line));
  const fields = value.split(/[\r\n"<>]|\\n/).filter((field) => field.trim().length >= SHORTEST_FIELD);
  return [value, ...lines, ...fields]
    .map((part) => /[^\s"'\\](?:.*[^\s"'\\])?/s.exec(part)?.[0] ?? '')
    .filter((part) => part.length >= SHORTEST && /[^*]/.test(part));
}
