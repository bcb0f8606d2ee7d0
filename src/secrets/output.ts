import { HIDDEN, SHORTEST } from './finder.ts';
import type { Secrets } from './secrets.ts';
import { MASK_COMMAND, maskedValue, URL_PASSWORD } from './sources.ts';

/** A longer line is passed on before it ends. */
const LONGEST_LINE = 2 ** 20;

/** For logs and errors, which may also lose a password that is seen there for the first time. */
export function hideInLog(secrets: Secrets, text: string): string {
  return secrets
    .hide(text)
    .replace(URL_PASSWORD, (url, start, password) =>
      password.length < SHORTEST || secrets.isCommitted(password) ? url : `${start}${HIDDEN}@`,
    );
}

/** One stream of a command, a line at a time: it learns the masks that are asked for, and hides every secret. */
export class OutputFilter {
  readonly #secrets: Secrets;
  /** One character for each byte, so that output in any encoding comes through unchanged. */
  #held = '';

  constructor(secrets: Secrets) {
    this.#secrets = secrets;
  }

  write(bytes: Buffer): Buffer {
    const cut = Math.max(bytes.lastIndexOf('\n'), bytes.lastIndexOf('\r')) + 1;
    const lines = cut > 0 ? this.#held + bytes.toString('latin1', 0, cut) : '';
    this.#held = (cut > 0 ? '' : this.#held) + bytes.toString('latin1', cut);
    if (cut > 0 || this.#held.length < LONGEST_LINE) return this.#clean(lines);
    const [done, rest] = this.#secrets.finder.replaceSoFar(this.#held, false, () => HIDDEN);
    this.#held = rest;
    return this.#clean(done);
  }

  end(): Buffer {
    return this.#clean(this.#held);
  }

  #clean(lines: string): Buffer {
    const shown = lines.replace(MASK_COMMAND, (_line, command, data) => {
      const value = maskedValue(Buffer.from(data, 'latin1').toString());
      this.#secrets.add([value]);
      if (value.length >= SHORTEST) this.#secrets.onMask?.(value);
      return command + HIDDEN;
    });
    return Buffer.from(hideInLog(this.#secrets, shown), 'latin1');
  }
}
