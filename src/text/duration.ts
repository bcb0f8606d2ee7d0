import * as z from 'zod';

const [SECOND, MINUTE, HOUR, DAY] = [1000, 60_000, 3_600_000, 86_400_000];
const UNIT_MS: Record<string, number> = { ms: 1, s: SECOND, m: MINUTE, h: HOUR, d: DAY };
const FORM = 'expected a length of time with its unit, such as 90s, 20m or 1h30m';

/** Text such as `1h30m` or `0s`, read as milliseconds. A bare number is refused: seconds and minutes are both likely. */
export const budgetSchema = z
  .string({ error: FORM })
  .regex(/^(\d+(\.\d+)? ?(ms|s|m|h|d) ?)+$/, FORM)
  .transform((text) =>
    [...text.matchAll(/(?<![\d.])([\d.]+) ?([a-z]+)/g)].reduce(
      (sum, [, amount, unit = '']) => sum + Number(amount) * (UNIT_MS[unit] ?? 0),
      0,
    ),
  );

export const durationSchema = budgetSchema.refine((ms) => ms > 0, 'expected more than no time at all');

export function formatDuration(ms: number): string {
  if (ms < SECOND) return `${Math.round(ms)}ms`;
  if (ms < MINUTE) return `${Number((ms / SECOND).toFixed(1))}s`;
  const whole = (amount: number, unit: string): string => (amount >= 1 ? `${Math.floor(amount)}${unit}` : '');
  if (ms < HOUR) return whole(ms / MINUTE, 'm') + whole((ms % MINUTE) / SECOND, 's');
  if (ms < DAY) return whole(ms / HOUR, 'h') + whole((ms % HOUR) / MINUTE, 'm');
  return whole(ms / DAY, 'd') + whole((ms % DAY) / HOUR, 'h');
}
