/** Reads and edits a command's arguments as they are written, so that the shell still expands what they hold. */
import { formatCommand } from '../../text/command-line.ts';
import { matchStart } from '../commands/shell.ts';

const WORD = /(?:\$\([^()]{0,500}\)|"[^"]{0,2000}"|'[^']{0,2000}'|[^\s"']){1,2000}/g;
/** turbo and pnpm spell "changed since" alike: `...[origin/main]`. */
const SINCE = /\[[^[\]]{1,500}\]/;

export const EVERY_PACKAGE = "'*'";

export interface Line {
  /** The command up to the end of the program's name. */
  start: string;
  args: readonly string[];
  /** `--` and what follows it, which is for the tasks. */
  passed: string[];
}

/** Undefined unless the command starts this program. */
export function lineOf(command: string, program: RegExp): Line | undefined {
  const start = matchStart(command, program)?.[0];
  if (!start) return undefined;
  const words: string[] =
    command
      .slice(start.length)
      .replace(/\\\r?\n/g, ' ')
      .match(WORD) ?? [];
  const end = words.includes('--') ? words.indexOf('--') : words.length;
  return { start, args: words.slice(0, end), passed: words.slice(end) };
}

export const textOf = ({ start, args, passed }: Line): string => [start, ...args, ...passed].join(' ');
export const unquoted = (word: string): string => word.replace(/["']/g, '');
export const quoted = (word: string): string => formatCommand([word]);

/** The values of a flag, whether `=` or a space comes before them, and the other arguments. */
export function takeFlag(args: readonly string[], flag: RegExp): { values: string[]; rest: string[] } {
  const pattern = new RegExp(`^(["']?)(?:${flag.source})(?:=|$)`);
  const [values, rest]: [string[], string[]] = [[], []];
  const words = args.values();
  for (const word of words) {
    const [name, quote = ''] = pattern.exec(word) ?? [];
    if (!name) rest.push(word);
    else values.push(name.endsWith('=') ? quote + word.slice(name.length) : (words.next().value ?? ''));
  }
  return { values, rest };
}

/** The filters, each freed of its commit, and the other arguments. */
export function withoutSince(args: readonly string[]): { filters: string[]; rest: string[]; hadSince: boolean } {
  const { values, rest } = takeFlag(args, /--filter|-F/);
  const widened = values.map((value) => {
    if (!SINCE.test(value) || unquoted(value).startsWith('!')) return value;
    const others = value.replace(SINCE, '');
    return /^[.^]*$/.test(unquoted(others)) ? EVERY_PACKAGE : others;
  });
  const hadSince = widened.some((value, index) => value !== values[index]);
  return { filters: widened.map((value) => `--filter=${value}`), rest, hadSince };
}

export const excluding = (packages: readonly string[]): string[] => packages.map((name) => quoted(`--filter=!${name}`));

/** The arguments with this flag at their end, unless they have it. */
export function withFlag(args: readonly string[], flag: string): string[] {
  return args.some((word) => word.startsWith(flag)) ? [...args] : [...args, flag];
}
