import { cargoTest } from './cargo/cargo.ts';
import { ctrf } from './ctrf/ctrf.ts';
import { nunit2, nunit3 } from './dotnet/nunit.ts';
import { trx } from './dotnet/trx.ts';
import { xunit } from './dotnet/xunit.ts';
import { HEAD_BYTES, type ReportFormat } from './format.ts';
import { goTest } from './go/go.ts';
import { jestJson } from './jest/jest.ts';
import { junit } from './junit/junit.ts';
import { tap } from './tap/tap.ts';
import { testng } from './testng/testng.ts';
import { LineSplitter } from './text/lines.ts';
import { rootElementOf } from './xml/root.ts';

/** The formats that are read. A file is in the first one that recognises it. */
const FORMATS: ReportFormat[] = [junit, trx, nunit3, nunit2, xunit, testng, goTest, jestJson, ctrf, cargoTest, tap];

/** As much as the first piece of a file. */
const RECOGNISED_WITHIN_BYTES = 64 * 1024;

export function isKnownFormat(head: Buffer): boolean {
  return FORMATS.some((format) => format.recognises(head));
}

/**
 * The format in which to read a file that a run wrote. `read` starts it again, in case the first piece does not tell.
 * A file that no format knows goes to JUnit's reader, which says what it is: empty, HTML, not XML.
 */
export function formatOf(firstPiece: Buffer, read: () => Iterable<Buffer>): ReportFormat {
  const recognised = (head: Buffer) => FORMATS.find((format) => format.recognises(head));
  const plain = recognised(firstPiece);
  if (plain) return plain;
  const [head = firstPiece] = withHeadOf(RECOGNISED_WITHIN_BYTES, read());
  return recognised(head) ?? (rootElementOf(head) ? junit : firstMarked(withHeadOf(HEAD_BYTES, read())));
}

/** The same bytes, with the first pieces joined until they have this size. There is always at least one piece. */
export function* withHeadOf(size: number, pieces: Iterable<Buffer>): Generator<Buffer> {
  let [head, isWhole] = [Buffer.alloc(0), false];
  for (const piece of pieces) {
    if (!isWhole) head = Buffer.concat([head, piece]);
    if (head.length < size) continue;
    yield isWhole ? piece : head;
    isWhole = true;
  }
  if (!isWhole) yield head;
}

/** A runner's output may follow any amount of a build's. */
function firstMarked(pieces: Iterable<Buffer>): ReportFormat {
  let found: ReportFormat | undefined;
  let firstLine = '';
  const visit = (line: string): void => {
    firstLine ||= line.trim();
    // What follows is XML's own text, whatever it looks like.
    if (/^\s*<(?:\?xml|testsuites?)[ >]/.test(line)) found ??= junit;
    found ??= FORMATS.find((format) => format.isMarkedBy?.(line.trimEnd()));
  };
  const lines = new LineSplitter(visit);
  for (const piece of pieces) {
    lines.write(piece);
    if (found) return found;
  }
  visit(lines.end());
  return found ?? (firstLine.startsWith('{') ? ctrf : junit);
}
