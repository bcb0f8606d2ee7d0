import type { BlockRecord, BreakRecord, FunctionRecord } from '../evidence/trace.ts';
import type { ShownLine } from '../findings/finding.ts';
import { isWhole } from './order.ts';
import type { BreakResult } from './outcome.ts';

type Named = Pick<FunctionRecord, 'file' | 'line' | 'name'>;
type Described = Pick<BreakRecord, 'kind' | 'line' | 'text'>;

export function labelOf({ file, line, name }: Named): string {
  return `${file}:${line} ${asCall(name)}`;
}

/** A callback is already named after a call. */
export const asCall = (name: string): string => (name.endsWith(')') ? name : `${name}()`);

/** For the log. */
export function describeBreak(fn: Named, { kind, line, text }: Described): string {
  if (isWhole({ kind })) return `${labelOf(fn)} returns ${text || 'at once'}`;
  if (kind === 'revert') return `${fn.file}:${line} with the old ${text}`;
  return `${fn.file}:${line} ${kind === 'drop' ? `without ${text}` : `with ${text} always ${kind}`}`;
}

/** Tests do get to an `if` whose branch they never take. In Rust, it may stand in the middle of a line. */
export function describeUnreached({ text }: BlockRecord): string {
  return /^(?:\} ?)?(?:else|if|elif|case)\b|[=(,] ?if .{1,100}\{|\belse \{/.test(text)
    ? 'no test takes this branch'
    : 'no test gets here';
}

/** What it means that no test noticed. */
export function describeGap({ kind, text, outcome }: Described & Pick<BreakRecord, 'outcome'>): string {
  if (kind === 'drop') return 'the tests pass without this line';
  if (kind === 'revert') return `the tests also pass with the old \`${text}\``;
  if (isWhole({ kind })) return `the tests pass when ${text ? `it only returns ${text}` : 'its body is skipped'}`;
  if (outcome === 'unreached') return `no test makes \`${text}\` ${kind === 'true' ? 'false' : 'true'}`;
  return `the tests pass when \`${text}\` is always ${kind}`;
}

export function describeLines(lines: readonly ShownLine[]): string {
  return lines.map(({ line, note }) => `line ${line}: ${note}`).join('; ');
}

/** For the log. */
export function describeResult({ outcome, problem, by: [first] = [] }: BreakResult): string {
  if (problem) return `Not tried: ${problem}.`;
  if (outcome === 'survived') return 'They still pass.';
  return first === undefined ? 'Noticed: the run does not pass.' : `Noticed by ${first}`;
}
