/** Files whose code nobody would write a test for. */
import { posix } from 'node:path';
import { isCode } from '../languages/endings.ts';
import { decodeText } from '../text/encoding.ts';
import type { FileBytes, UnparsedFile } from './files.ts';

const OTHERS_FOLDER =
  /(?:^|\/)(?:vendor|_vendor|vendored|third[_-]?party|node_modules|dist|generated|__generated__|_?examples?|samples?|demos?|demo[_-]\w+|docs?)\//i;
const TEST_HELPERS =
  /(?:^|\/)(?:test(?:ing)?[_-]?(?:utils?|helpers?|support|kit|lib|tools)|_{0,2}(?:mocks?|fakes|fixtures|testing))(?:\/|\.\w+$)|(?:^|\/)mock_\w+\.go$|_mock\.go$/i;
const CHORES_FOLDER = /^(?:scripts?|devtools|hack|\.(?:github|agents|claude|codex|cursor))\//;
/** A Python script that lists its own dependencies is no part of a package. */
const RUNS_ALONE = /^# \/\/\/ script\s*$/m;
const BENCHMARK = /(?:^|\/)(?:bench(?:es|marks?)?|fuzz_targets)\/|^fuzz\/|(?:^|[/.])(?:bench|benchmarks?)\.\w+$/i;
const OTHERS_FILE =
  /(?:\.min\.js|\.d\.[cm]?ts|\.pb\.(?:go|cc|h)|_pb2(?:_grpc)?\.py|[._](?:gen|generated)\.\w+|\.(?:g|Designer)\.cs|\.(?:stories|config|(?:test|spec)-d)\.[cm]?[jt]sx?|(?:^|\/)(?:__main__\.py|(?:setup|build_ext|hatch_build)\.py|noxfile\.py|build\.rs))$/;

/** Generated, vendored and example code, helpers of tests, tests of types, benchmarks, fuzzers and build scripts. */
export function isLeftAlonePath(path: string): boolean {
  // Below these, folders spell a package's name, as in com/example.
  const folders = path.replace(/(?<=(?:^|\/)(?:java|com|org)\/).*\//, '');
  return OTHERS_FOLDER.test(folders) || OTHERS_FILE.test(path) || TEST_HELPERS.test(path) || isBenchmark(folders);
}

/** A maintainer's or an agent's script, unless one of these tests names it or stands beside it. */
export function isChore({ path, after }: UnparsedFile, tests: readonly FileBytes[]): boolean {
  const { dir, name, base } = posix.parse(path);
  // A name such as `check` is also a plain word.
  const mentions = [base, `/${name}`, `${posix.basename(dir)}.${name}`, `import ${name}`, `from ${name}`];
  const isAboutIt = (test: FileBytes): boolean =>
    (isCode(test.path) && test.path.startsWith(`${dir}/`)) ||
    mentions.some((text) => Buffer.from(test.bytes).includes(text));
  const isScript =
    CHORES_FOLDER.test(path) || (after !== undefined && RUNS_ALONE.test(decodeText(after.subarray(0, 500))));
  return isScript && !tests.some(isAboutIt);
}

export function isBenchmark(path: string): boolean {
  return BENCHMARK.test(path);
}
