import { addAbortSignal, type Readable, type Writable } from 'node:stream';
import type { Io, Log } from '../os/io.ts';
import { hideInLog } from '../secrets/output.ts';
import { Secrets } from '../secrets/secrets.ts';
import { oneLine, type Paint, painter, renderNote, renderStep, renderWarning } from '../text/terminal.ts';

/** The program's process. */
export interface Host extends Omit<Io, 'log' | 'secrets'> {
  /** A function, because opening it costs time that most commands need not pay. */
  stdin(): Readable & { isTTY?: boolean };
  stdout: Output;
  stderr: Output;
}
type Output = Writable & { isTTY?: boolean };

/** Standard output gets the answer, and standard error everything else. */
export interface Terminal extends Io {
  stdin: Host['stdin'];
  answer(render: string | ((paint: Paint) => string)): void;
  tell(render: string | ((paint: Paint) => string)): void;
}

const CLEAR_LINE = '\r\x1b[K';
/** The terminal cuts it at its edge, since only one row can be cleared again. */
const unwrapped = (line: string): string => `\x1b[?7l${line}\x1b[?7h`;

export function openTerminal({ stdout, stderr, ...host }: Host): Terminal {
  const { NO_COLOR, FORCE_COLOR, TERM } = host.env;
  const writerTo = (stream: Output): Terminal['tell'] => {
    const paint = painter(!NO_COLOR && (FORCE_COLOR ? FORCE_COLOR !== '0' : stream.isTTY === true && TERM !== 'dumb'));
    return (render) => stream.write(typeof render === 'string' ? render : render(paint));
  };
  const write = writerTo(stderr);
  const canRedraw = stderr.isTTY === true && TERM !== 'dumb';
  let hasProgress = false;
  const tell: Terminal['tell'] = (render) => {
    if (hasProgress) write(CLEAR_LINE);
    hasProgress = false;
    write(render);
  };
  const secrets = new Secrets();
  secrets.addFromEnvironment(host.env);
  const log: Log = {
    step: (text, options) => {
      const shown = hideInLog(secrets, text);
      const isPassing = canRedraw && options?.isProgress === true;
      tell((paint) => (isPassing ? unwrapped(renderStep(oneLine(shown), paint).trimEnd()) : renderStep(shown, paint)));
      hasProgress = isPassing;
    },
    note: (text, options) => {
      if (!canRedraw || !options?.isProgress) tell((paint) => renderNote(hideInLog(secrets, text), paint));
    },
    warn: (text) => tell((paint) => renderWarning(hideInLog(secrets, text), paint)),
    output: stderr,
  };
  return {
    ...host,
    stdin: () => addAbortSignal(host.signal, host.stdin()),
    log,
    secrets,
    tell,
    answer: writerTo(stdout),
  };
}

export function printJson(terminal: Terminal, value: unknown): void {
  terminal.answer(`${JSON.stringify(value)}\n`);
}

export function exitCodeOf({ outcome }: { outcome: string }): number {
  return outcome === 'fail' ? 1 : 0;
}
