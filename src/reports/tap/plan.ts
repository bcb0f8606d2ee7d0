import type { Parser } from 'tap-parser';
import { number } from '../../text/wording.ts';
import { cutOff, UnreadableReport } from '../format.ts';

export function keepsPlan({ planStart, planEnd, count }: Parser): boolean {
  return planStart !== -1 && count === planEnd - planStart + 1;
}

/** Holds a whole stream to its plan. `numbers` are those of its top-level points, with NaN where there is none. */
export function checkPlan(parser: Parser, numbers: readonly number[]): void {
  const { planStart, planEnd, count } = parser;
  // The parser passes over what follows a closing plan, failures too.
  if (count !== numbers.length) throw severalStreams();
  if (!keepsPlan(parser)) {
    const planned = planEnd - planStart + 1;
    const detail = `its plan says ${number(planned)} and it holds ${number(count)}`;
    throw count < planned ? cutOff(detail) : new UnreadableReport(`is malformed TAP: ${detail}`);
  }
  const seen = new Uint8Array(count);
  for (const each of numbers.filter((given) => !Number.isNaN(given))) {
    if (seen[each - planStart] !== 0)
      throw new UnreadableReport(`is malformed TAP: the number ${each} is used twice, or is outside its plan`);
    seen[each - planStart] = 1;
  }
}

export function severalStreams(): UnreadableReport {
  return new UnreadableReport('goes on after its TAP stream has ended. Write each stream to a file of its own');
}
