/** Test code that is outside any test: helpers, tables, hooks, imports and data files. */

import { type ApiChange, isRenamed } from '../../changes/api.ts';
import type { Changes } from '../../changes/changes.ts';
import { isDocumentation } from '../../changes/same-meaning.ts';
import { marksOn } from '../../languages/functions.ts';
import { sha256Of } from '../../os/digest.ts';
import { HARNESS_FILES } from '../../policy/test-files.ts';
import { groupBy, without } from '../../results/lists.ts';
import { callOf, isBlock } from '../../syntax/shapes.ts';
import { ancestors, field, type Node } from '../../syntax/tree.ts';
import { pathMatcher } from '../../text/glob.ts';
import { clip } from '../../text/wording.ts';
import { closestEdit, isHarmless } from './edits.ts';
import type { BothSides, TestCode, TestFile } from './find.ts';
import { withMarks } from './titles.ts';
import { isString, isWord, tokensIn } from './tokens.ts';

/** One statement or declaration, or the whole of a file that has no syntax tree. */
interface Piece {
  path: string;
  node?: Node;
  /** Equal for pieces that do the same. */
  code: string;
  /** Without any decorators. */
  tokens: string[];
  /** How a finding names it. */
  label: string;
}

const IMPORT = /^(?:import|from|use|using|package)$/;
const DECLARATION =
  /^(?:(?:export|async|pub|static|private) )*(?:def|func|function|fn|class|type|const|let|var) (\w+)|^(\w+) =/;
const RUNS_BY_ITSELF = /\b(?:autouse|(?:func|def) (?:init|TestMain|set_?up\w*|pytest_\w+))\b/i;
const MOST_CANDIDATES = 20;
const LOOP = /^(?:for|forEach|each|parametrize)$/;

export interface SharedEdits {
  /** How a finding names each edit that may change what the tests check. */
  edited: string[];
  /** The files that hold those edits. */
  paths: string[];
  /** Each is inside a group, as a hook in a `describe` is, and so out of the reach of other files. */
  staysInGroups: boolean;
  /** Some shared code is gone, even if nothing uses it any more. */
  hasLost: boolean;
  /** Some is new, other than an import. */
  hasGained: boolean;
  /** Some keeps up with a new name or parameter. */
  hasFollowed: boolean;
  /** An edit may keep a test from meeting what it met: to a value, to data, to a runner's settings or to where an import leads. */
  mayDodge: boolean;
  lostCheck: Node | undefined;
  keepsForm: boolean;
}

/** The shared code that the PR edits and that the tests in `notRun` may depend on. */
export function editedSharedCode(
  { testSide, inlineTests, followers }: Changes,
  { before, after }: BothSides,
  notRun: readonly { from: string; to: string }[],
  api: ApiChange,
): SharedEdits {
  const unrun = new Set(notRun.flatMap(({ from, to }) => [...before.find(from), ...after.find(to)]).map(pathOf));
  const holdsTests = new Set(before.ids.flatMap(before.find).map(pathOf));
  const testFiles = new Set([...testSide, ...inlineTests].map(pathOf));
  // The edits in a file whose old tests ran have been checked by that run.
  const isUnchecked = ({ path }: Piece): boolean => testFiles.has(path) && (unrun.has(path) || !holdsTests.has(path));
  const [olds, news] = [sharedPieces(before), sharedPieces(after)];
  const [lost, gained] = [onlyIn(olds, news).filter(isUnchecked), onlyIn(news, olds).filter(isUnchecked)];

  const [wordsThen, wordsNow] = [wordsIn(before), wordsIn(after)];
  // The imports of a file that is gone may be in any new file, so those are one group.
  const newImports = groupBy(gained.filter(isImport), ({ path }) => (before.files.has(path) ? path : ''));
  // What is taken from a file matters unless nothing uses it any more.
  const used = lost.filter((piece) => {
    const { path } = piece;
    const stays = after.files.has(path);
    if (isImport(piece)) return newImports.get(stays ? path : '')?.some((next) => isRedirected(piece, next, api));
    const name = declaredBy(piece);
    return name === undefined ? stays || unrun.has(path) : wordsNow.has(name);
  });
  const candidates = groupBy(gained.filter(isCode), headOf);
  const edits = used
    .filter(isCode)
    .map((old) => ({ old, ...closestEdit(old, candidates.get(headOf(old))?.slice(0, MOST_CANDIDATES) ?? [], api) }));
  const harmless = new Set<Piece | undefined>(edits.filter(isHarmless).flatMap(({ old, now }) => [old, now]));
  const changed = used.filter((piece) => !harmless.has(piece));
  // What is added to a file can change its tests if it runs by itself, or takes over a name that they use.
  const keyOf = (piece: Piece): string => `${piece.path} ${headOf(piece)}`;
  const seen = new Set(changed.map(keyOf));
  const added = gained.filter((piece) => {
    if (!unrun.has(piece.path) || isImport(piece) || seen.has(keyOf(piece)) || harmless.has(piece)) return false;
    // A fake must gain each method that its Go interface gains.
    if (field(piece.node, 'receiver')) return false;
    const name = declaredBy(piece);
    return name === undefined || wordsThen.has(name) || RUNS_BY_ITSELF.test(piece.code);
  });
  const isHarness = pathMatcher(HARNESS_FILES);
  const newHarness = [...after.files.keys()].filter((path) => isHarness(path) && !before.files.has(path));
  const tooLarge = testSide.filter(({ path, status }) => status === 'modified' && !after.files.has(path));
  const pieces = [...changed, ...added].filter((piece) => !servesNoTest(piece) && !followers.has(piece.path));
  const edited = new Set([...pieces.map(({ label }) => label), ...newHarness, ...tooLarge.map(pathOf)]);
  return {
    edited: [...edited],
    paths: [...new Set([...[...pieces, ...tooLarge].map(pathOf), ...newHarness])],
    staysInGroups: pieces.every(isInGroup) && newHarness.length + tooLarge.length === 0,
    hasLost: lost.length > 0,
    hasGained: !gained.every(isImport),
    hasFollowed: edits.some(({ kind }) => kind === 'follows'),
    mayDodge:
      edits.some(({ kind }) => kind === 'values') || !pieces.every(isCode) || newHarness.length + tooLarge.length > 0,
    lostCheck: edits.find(({ lostCheck }) => lostCheck)?.lostCheck,
    keepsForm: edits.every(({ keepsForm = true }) => keepsForm),
  };
}

/** The pieces that `others` have neither in the same file nor, for code that has moved, in another. */
function onlyIn(pieces: Piece[], others: Piece[]): Piece[] {
  const inPlace = ({ path, code }: Piece): string => `${path}\n${code}`;
  return without(without(pieces, others, inPlace), without(others, pieces, inPlace), ({ code }) => code);
}

/** The statements that hold no test, and the headings of the loops that do. */
function sharedPieces({ files, ids, find }: TestCode): Piece[] {
  const tests = new Set([...new Set(ids.flatMap(find).map(({ node }) => node))].flatMap(withMarks));
  const aroundTests = new Set([...tests].flatMap(ancestors));
  const isInner = (node: Node): boolean => tests.has(node) || (aroundTests.has(node) && holdsStatements(node));
  const piecesIn = (path: string, node: Node): Piece[] => {
    // The grammar has a Rust attribute as a statement. Here it is a part of the piece after it.
    if (tests.has(node) || node.type === 'attribute_item' || isDocumentation(node)) return [];
    const isStatement = node.parent !== undefined && holdsStatements(node.parent);
    if (node.parent && !aroundTests.has(node)) return isStatement ? [pieceOf(path, node)] : [];
    const isLoop = isStatement && tokensIn(withMarks(node), isInner).some((token) => LOOP.test(token));
    const inside = node.children.flatMap((child) => piecesIn(path, child));
    return isLoop ? [pieceOf(path, node, isInner), ...inside] : inside;
  };
  return [...files.values()].flatMap(
    (file) => file.roots?.flatMap((root) => piecesIn(file.path, root)) ?? wholeFile(file),
  );
}

function holdsStatements(node: Node): boolean {
  return !node.parent || isBlock(node) || /^class_body$|declaration_list$/.test(node.type);
}

function pieceOf(path: string, node: Node, isLeftOut?: (node: Node) => boolean): Piece {
  const declaration = field(node, 'definition') ?? node;
  const marks = marksOn(declaration);
  const start = Math.max(declaration.start, ...marks.map(({ end }) => end)) - node.start;
  const firstLine = node.text
    .slice(start, start + 200)
    .trimStart()
    .replace(/(?<! ) *[{([:]?\r?\n.*/s, '');
  return {
    path,
    node,
    code: tokensIn(withMarks(node), isLeftOut).join(' '),
    tokens: tokensIn([declaration], (each) => marks.includes(each) || Boolean(isLeftOut?.(each))),
    label: `${path}: ${clip(firstLine, 80)}`,
  };
}

/** Data means what it does only in its place, so its path is a part of it. */
function wholeFile({ path, bytes }: TestFile): Piece {
  return { path, code: `${path} ${sha256Of(Buffer.from(bytes))}`, tokens: [], label: path };
}

const pathOf = ({ path }: { path: string }): string => path;
const wordsIn = ({ files }: TestCode): Set<string> =>
  new Set([...files.values()].flatMap(({ titles: [whole] }) => whole?.tokens ?? []));
const declaredBy = ({ tokens }: Piece): string | undefined =>
  DECLARATION.exec(tokens.slice(0, 6).join(' '))?.slice(1).find(Boolean);
/** A benchmark, or a Go test that the command does not run. */
const servesNoTest = (piece: Piece): boolean =>
  /^bench/i.test(declaredBy(piece) ?? '') ||
  (piece.path.endsWith('_test.go') && /^func Test(?!Main )/.test(piece.code));
const headOf = (piece: Piece): string | undefined => declaredBy(piece) ?? piece.tokens[0];
const isInGroup = ({ node }: Piece): boolean => node !== undefined && ancestors(node).some((each) => callOf(each));
const isCode = (piece: Piece): piece is Piece & { node: Node } => piece.node !== undefined && !isImport(piece);
const isImport = ({ tokens: [first = ''], code }: Piece): boolean =>
  IMPORT.test(first) || /^(?:(?:const|let|var) [^=]*= )?require \(? ?"/.test(code);

/** An import that only gains or loses names changes no test. One that takes a name from somewhere else may. */
function isRedirected(old: Piece, next: Piece, api: ApiChange): boolean {
  const [then, now] = [old.tokens, next.tokens];
  const [oldPaths, newPaths] = [importedFrom(then), importedFrom(now)];
  const [oldNames, newNames] = [importedNames(then), importedNames(now)];
  if (old.path.endsWith('.go')) {
    if (then[0] !== 'import' || now[0] !== 'import') return false;
    // Go names a package by the end of its path, so any name in an import is an alias.
    const packageOf = (path: string): string => path.replace(/^.*\/|"/g, '');
    const followed = api.goModules.flatMap(([was, is]) => oldPaths.map((path) => path.replace(`"${was}`, `"${is}`)));
    const isSwapped = (path: string): boolean =>
      !oldPaths.includes(path) && !followed.includes(path) && oldPaths.map(packageOf).includes(packageOf(path));
    return newPaths.some(isSwapped) || newNames.length > oldNames.length;
  }
  const aliases = (tokens: string[]): number => tokens.filter((token) => token === 'as' || token === ':').length;
  const isRelated = oldNames.some((name) => newNames.includes(name));
  return isRelated && (!isRenamed(api, oldPaths.join('/'), newPaths.join('/')) || aliases(now) > aliases(then));
}

function importedFrom(tokens: string[]): string[] {
  return tokens[0] === 'from' ? tokens.slice(0, tokens.indexOf('import')) : tokens.filter(isString);
}

function importedNames(tokens: string[]): string[] {
  const source = importedFrom(tokens);
  const isKeyword = (token: string): boolean => IMPORT.test(token) || /^(?:const|let|var|require|as|type)$/.test(token);
  return tokens.filter((token) => isWord(token) && !isKeyword(token) && !source.includes(token));
}
