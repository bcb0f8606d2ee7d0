import { posix } from 'node:path';
import type { FunctionRecord } from '../evidence/trace.ts';
import { languageOf } from '../languages/all.ts';
import { isIf } from '../languages/blocks.ts';
import { isCode } from '../languages/endings.ts';
import { type Fn, functionsIn, receiverOf } from '../languages/functions.ts';
import type { Source, Unread } from '../languages/source.ts';
import { unreadIn } from '../languages/source.ts';
import { groupBy, without } from '../results/lists.ts';
import { hiddenBy } from '../syntax/left-out.ts';
import { isBlock, isName } from '../syntax/shapes.ts';
import { descendants, fingerprint, type Node } from '../syntax/tree.ts';
import { decodeText } from '../text/encoding.ts';
import { isAside } from './asides.ts';
import { type ChangedBlock, type ChangedBlocks, changedBlocks } from './blocks.ts';
import { writesToLog } from './calls.ts';
import { buildMatcher } from './committed-builds.ts';
import { type ChangedFile, type FileBytes, sourceOf } from './files.ts';
import { isGenerated } from './generated.ts';
import { isNamedAfter } from './named-after.ts';
import { type ComparedFunction, OldCode } from './old-code.ts';
import { isTrivialFunction } from './trivial-functions.ts';

export interface Target {
  file: string;
  line: number;
  /** With its class, if it has one: `Cart.total`. */
  name: string;
  /** The lines from its first statement to its last. */
  size: number;
  reason: FunctionRecord['reason'];
  fn: Fn;
  blocks: ChangedBlocks['blocks'];
}

export interface Targets {
  /** New and large functions first. */
  targets: Target[];
  /** The same code under a new name, or in a new place. */
  moved: Fn[];
  /** Code that could not be read. Documents and data are not listed. */
  notTried: Unread[];
}

interface Printed extends ComparedFunction {
  print: string;
}

/** More functions than this share only a name as common as `get`. */
const MOST_NAMESAKES = 3;
/** In lines. Nobody asks for the first test of so long a function because it gains one more branch. */
const LONG_FUNCTION = 60;
const NAMED_IN_TEST =
  /(?<![\w$])[\w$]{1,100}(?=\(| = (?:\w{1,20}\.)?(?:fn|\w{0,20}Mock)\(|: (?:vi|jest)\.fn)|(?<=[.'"])[\w$]{1,100}(?=['"])/g;
const TYPED_VALUE = /^(?:as|satisfies|non_null)_expression$/;

/** The functions that a PR adds or changes. `files` must be all its changed files but the `tests`, so that moves can be seen. */
export async function findTargets(files: readonly ChangedFile[], tests: readonly ChangedFile[] = []): Promise<Targets> {
  const [before, after, notTried]: [Printed[][], Printed[][], Unread[]] = [[], [], []];
  const isBuild = buildMatcher(files.map(({ path }) => path));
  const code = files.filter(({ path }) => isCode(path) && !isBuild(path));
  for (const { trees } of code) {
    const { before: old, after: now } = trees;
    const unread = [now, old].find((each) => each && 'why' in each);
    if (old && 'root' in old) before.push(printsIn(old));
    if (now && unread && 'why' in unread) notTried.push(unread);
    else if (now && 'root' in now) {
      const oldGaps = old && 'root' in old ? old.leftOut : [];
      const wasUnread = hiddenBy(oldGaps, now.leftOut);
      after.push(printsIn(now).filter(({ fn }) => !wasUnread(fn.node)));
      notTried.push(...unreadIn({ ...now, leftOut: without(now.leftOut, oldGaps, (node) => fingerprint(node)) }));
    }
  }
  return { ...changed(before.flat(), after.flat(), namesAddedTo(tests)), notTried };
}

/** The functions among `sources` that have the names which were `called` in lines taken out of `tests`. */
export async function findNamedTargets(
  called: readonly string[],
  sources: readonly FileBytes[],
  tests: readonly ChangedFile[],
): Promise<Target[]> {
  const names = new Set(called);
  const found: Fn[] = [];
  const isBuild = buildMatcher(sources.map(({ path }) => path));
  for (const { path, bytes } of sources) {
    if (!languageOf(path) || isBuild(path) || isGenerated({ path, after: bytes })) continue;
    if (!wordsIn(decodeText(bytes)).some((word) => names.has(word))) continue;
    const source = await sourceOf(path, bytes);
    if (!source) continue;
    found.push(
      ...functionsIn(source).filter((fn) => names.has(fn.name.replace(/[?!]$/, '')) && !isTrivialFunction(fn)),
    );
  }
  const isNear = nearTo(tests);
  const meant = [...groupBy(found, ({ name }) => name).values()].flatMap((namesakes) =>
    namesakes.length > MOST_NAMESAKES && namesakes.some(isNear) ? namesakes.filter(isNear) : namesakes,
  );
  return inOrder(meant.map((fn) => targetOf(fn, 'named', [bodyOf(fn)])));
}

const wordsIn = (text: string): string[] => text.match(/[\p{L}_$][\p{L}\d_$]*/gu) ?? [];

/** Tells whether these tests are named after a function's file, or mention its class or, if it has none, its module. */
function nearTo(tests: readonly ChangedFile[]): (fn: Fn) => boolean {
  const words = new Set(tests.flatMap(({ before }) => (before ? wordsIn(decodeText(before)) : [])));
  return ({ owner, source: { path } }) =>
    tests.some((test) => isNamedAfter(test.path, path)) ||
    wordsIn(owner ?? posix.basename(path).replace(/\..*/, '')).every((word) => words.has(word));
}

/** The names that new lines of tests call, or give in quotes as they do to a mock. */
function namesAddedTo(tests: readonly ChangedFile[]): Set<string> {
  const linesOf = (bytes: Uint8Array = new Uint8Array()): string[] => decodeText(bytes).split('\n');
  const added = tests.flatMap(({ before, after }) => without(linesOf(after), linesOf(before), (line) => line.trim()));
  return new Set(added.flatMap((line) => line.match(NAMED_IN_TEST) ?? []));
}

function changed(before: Printed[], after: Printed[], namedInTests: ReadonlySet<string>): Omit<Targets, 'notTried'> {
  const placesAfter = new Set(after.map(({ place }) => place));
  const differing = without(after, before, ({ place, print }) => `${place}\0${print}`);
  // The same code in a new place has moved or been renamed, but only if it has left its old place.
  const gone = before.filter(({ place }) => !placesAfter.has(place));
  const edited = without(differing, gone, ({ print }) => print);
  const rootsOf = (all: Printed[]): Node[] => [...new Set(all.map(({ fn }) => fn.source.root))];
  const old = new OldCode(
    without(before, after, ({ print }) => print),
    edited,
    { before: rootsOf(before), after: rootsOf(after) },
  );
  const targets = edited
    .filter(({ fn }) => !isTrivialFunction(fn) && !showsProgress(fn))
    .map((compared) => {
      const { blocks, change } = changedBlocks(compared, old);
      const logic = namedInTests.has(compared.fn.name) ? 'reworked' : 'changed';
      const branch = sizeOf(compared.fn) < LONG_FUNCTION ? 'branched' : logic;
      return targetOf(compared.fn, ({ new: 'new', branch, logic, touch: 'changed' } as const)[change], blocks);
    });
  const isEdited = new Set(edited);
  return { targets: inOrder(targets), moved: differing.flatMap((each) => (isEdited.has(each) ? [] : each.fn)) };
}

/** Now and then it prints a line, and does nothing else. */
const showsProgress = ({ statements }: Fn): boolean => statements.every((each) => isIf(each) && isAside(each));

function bodyOf({ body, statements }: Fn): ChangedBlock {
  const block = { node: body, form: isBlock(body) ? ('list' as const) : ('lone' as const), statements };
  return { block, place: body, within: undefined, forcings: [], tweaks: [], drops: [] };
}

/** A function's print leaves out the named functions inside it, which have their own, types that never run, and logging. */
function printsIn(source: Source): Printed[] {
  const functions = functionsIn(source);
  const nodes = new Set(functions.map(({ node }) => node));
  const { hasErasedTypes } = source.language;
  const withoutAsides = (node: Node): string | undefined => {
    if (nodes.has(node) || (hasErasedTypes && isAnnotation(node))) return '';
    if (node.type === 'expression_statement' && writesToLog(node)) return '';
    if (hasErasedTypes && TYPED_VALUE.test(node.type) && node.children[0])
      return fingerprint(node.children[0], withoutAsides);
    if (node.type === 'pair' && node.children.some((child) => nodes.has(child))) return '';
    return undefined;
  };
  return functions.map((fn) => {
    const receiver = receiverOf(fn);
    // Go names a method's receiver after its type, so that name changes when the method moves.
    const rewrite = (node: Node): string | undefined =>
      node.type === 'identifier' && node.text === receiver ? 'this' : withoutAsides(node);
    const inputs = fn.parameters ? (hasErasedTypes ? untyped(fn.parameters) : [fn.parameters]) : [];
    const print = [...inputs, ...fn.statements]
      .map((node) => fingerprint(node, rewrite))
      .filter(Boolean)
      .join(' ');
    return { fn, place: `${source.path}\0${fullName(fn)}`, print, rewrite };
  });
}

function isAnnotation({ type, field, parent }: Node): boolean {
  const isOfVariable = parent?.type === 'assignment' && (field === 'type' || type === ':');
  return isOfVariable || /^type_(?:annotation|arguments)$/.test(type);
}

/** The names and default values in a list of parameters. */
function untyped(parameters: Node): Node[] {
  const isValue = (node: Node) => node.field === 'value' || node.field === 'right' || /splat|rest/.test(node.type);
  const nodes = descendants(parameters, (node) => node.field !== 'type' && !isValue(node));
  return nodes.filter((node) => isValue(node) || (isName(node) && node.field !== 'type'));
}

const fullName = ({ owner, name }: Fn) => (owner && owner !== name ? `${owner}.${name}` : name);

export function targetOf(fn: Fn, reason: Target['reason'], blocks: Target['blocks']): Target {
  const { source, node } = fn;
  const line = node.parts.find((part) => part.field === 'name')?.line ?? node.line;
  return { file: source.path, line, name: fullName(fn), size: sizeOf(fn), reason, fn, blocks };
}

function sizeOf({ source, statements }: Fn): number {
  return source.text.slice(statements[0]?.start, statements.at(-1)?.end).split('\n').length;
}

function inOrder(targets: Target[]): Target[] {
  return targets.toSorted((a, b) => Number(b.reason === 'new') - Number(a.reason === 'new') || b.size - a.size);
}
