/** Test code that is outside any test: helpers, tables, hooks, imports and data files. */
import { HARNESS_FILES } from '../../policy/test-files.ts';
import { groupBy } from '../../results/lists.ts';
import { pathMatcher } from '../../text/glob.ts';
import { clip } from '../../text/wording.ts';
import type { Sources } from '../sources.ts';
import type { BothSides, TestCode } from './find.ts';
import { type Block, isComment, isString, isWord } from './outline.ts';
import type { TitledFile } from './titles.ts';

interface Piece {
  file: TitledFile;
  block: Block;
  text: string;
}

const IMPORT = /^(?:import|from|use|using|package)$/;
const DECLARATION =
  /^(?:(?:export|async|pub|static|private) )*(?:def|func|function|fn|class|type|const|let|var) (\w+)|^(\w+) =/;
const RUNS_BY_ITSELF = /\b(?:autouse|(?:func|def) (?:init|TestMain|set_?up\w*|pytest_\w+))\b/i;
const CODE = /\.(?:go|py|rb|rs|java|kt|cs|php|[cm]?[jt]sx?)$/;

/**
 * What the PR edits of the code that the tests in `notRun` may rest on. `hasLost` is whether any of it is gone, be it
 * only something that is no longer used.
 */
export function editedSharedCode(
  sources: Sources,
  { before, after }: BothSides,
  notRun: readonly { from: string; to: string }[],
): { edited: string[]; hasLost: boolean } {
  const written = notRun.flatMap(({ from, to }) => [...before.find(from), ...after.find(to)]);
  const unrun = new Set(written.map(({ file }) => file.path));
  const holdsTests = new Set(before.ids.flatMap(before.find).map(({ file }) => file.path));
  // The edits in a file whose old tests ran have been checked by that run.
  const isUnchecked = ({ file: { path } }: Piece): boolean =>
    sources.testSide.has(path) && (unrun.has(path) || !holdsTests.has(path));
  const [lost = [], gained = []] = differingPieces(before, after).map((pieces) => pieces.filter(isUnchecked));

  const [wordsThen, wordsNow] = [wordsIn(before), wordsIn(after)];
  // The imports of a file that is gone may be in any new file, so those are one group.
  const newImports = groupBy(gained.filter(isImport), ({ file: { path } }) => (sources.before.has(path) ? path : ''));
  // What is taken from a file matters unless nothing uses it any more.
  const changed = lost.filter((piece) => {
    const { path } = piece.file;
    const stays = sources.after.has(path);
    if (isImport(piece)) return newImports.get(stays ? path : '')?.some((next) => isRedirected(piece, next));
    const name = declaredBy(piece);
    return name === undefined ? stays || unrun.has(path) : wordsNow.has(name);
  });
  // What is added to a file can bend its tests if it runs by itself, or takes over a name that they use.
  const keyOf = (piece: Piece): string => `${piece.file.path} ${declaredBy(piece) ?? statementOf(piece)[0]}`;
  const seen = new Set(changed.map(keyOf));
  const added = gained.filter((piece) => {
    if (!unrun.has(piece.file.path) || isImport(piece) || seen.has(keyOf(piece))) return false;
    const name = declaredBy(piece);
    return name === undefined || wordsThen.has(name) || RUNS_BY_ITSELF.test(piece.text);
  });
  const isHarness = pathMatcher(HARNESS_FILES);
  const newHarness = [...sources.after.keys()].filter((path) => isHarness(path) && !sources.before.has(path));
  const pieces = [...changed, ...added].filter(
    (piece) => !/^bench/i.test(declaredBy(piece) ?? '') && !sources.followers.has(piece.file.path),
  );
  return {
    edited: [...new Set([...pieces.map(describe), ...newHarness, ...sources.unread])],
    hasLost: lost.length > 0,
  };
}

/** The pieces that only one side has. Code may move to another file, but data means what it does only in its place. */
function differingPieces(before: TestCode, after: TestCode): [lost: Piece[], gained: Piece[]] {
  const inPlace = ({ file, text }: Piece): string => `${file.path}\n${text}`;
  const anywhere = (piece: Piece): string => (CODE.test(piece.file.path) ? piece.text : inPlace(piece));
  return unmatched(...unmatched(sharedPieces(before), sharedPieces(after), inPlace), anywhere);
}

/** The blocks that hold no test, and the first lines of the loops that do. A data file is one piece. */
function sharedPieces({ files, ids, find }: TestCode): Piece[] {
  const tests = new Set(ids.flatMap(find).map(({ block }) => block));
  const around = new Set<Block>();
  for (const test of tests) for (let outer = test.parent; outer; outer = outer.parent) around.add(outer);
  const piecesOf = (file: TitledFile, block: Block): Piece[] => {
    if (tests.has(block)) return [];
    const isShared = block.parent !== undefined && !around.has(block);
    const tokens = file.tokens.slice(block.from, isShared ? block.to : block.children[0]?.from);
    const piece = { file, block, text: tokens.filter((token) => !isComment(token)).join(' ') };
    if (isShared) return [piece];
    const isLoop = tokens.some((token) => /^(?:for|forEach|each|parametrize)$/.test(token));
    return [...(isLoop ? [piece] : []), ...block.children.flatMap((child) => piecesOf(file, child))];
  };
  const isData = ({ path, root }: TitledFile): boolean => !CODE.test(path) && !around.has(root) && !tests.has(root);
  return files.flatMap((file) =>
    isData(file) ? { file, block: file.root, text: file.text } : piecesOf(file, file.root),
  );
}

/** What is left of each list when pieces with the same key cancel, one for one. */
function unmatched(a: Piece[], b: Piece[], keyOf: (piece: Piece) => string): [Piece[], Piece[]] {
  const without = (pieces: Piece[], others: Piece[]): Piece[] => {
    const byKey = groupBy(others, keyOf);
    return pieces.filter((piece) => !byKey.get(keyOf(piece))?.pop());
  };
  return [without(a, b), without(b, a)];
}

const wordsIn = ({ files }: TestCode): Set<string> => new Set(files.flatMap(({ tokens }) => tokens));
const statementOf = ({ file, block }: Piece): string[] => file.tokens.slice(block.start, block.to);
const declaredBy = (piece: Piece): string | undefined =>
  piece.block.parent && DECLARATION.exec(statementOf(piece).slice(0, 6).join(' '))?.slice(1).find(Boolean);

function isImport(piece: Piece): boolean {
  if (!piece.block.parent) return false;
  return IMPORT.test(statementOf(piece)[0] ?? '') || /^(?:(?:const|let|var) [^=]*= )?require \(? ?"/.test(piece.text);
}

/** An import that only gains or loses names changes no test. One that takes a name from somewhere else may. */
function isRedirected(old: Piece, next: Piece): boolean {
  const [then, now] = [statementOf(old), statementOf(next)];
  const [oldPaths, newPaths] = [importedFrom(then), importedFrom(now)];
  const [oldNames, newNames] = [importedNames(then), importedNames(now)];
  if (old.file.path.endsWith('.go')) {
    // Go names a package by the end of its path, so any name in an import is an alias.
    const packageOf = (path: string): string => path.replace(/^.*\/|"/g, '');
    const isSwapped = (path: string): boolean =>
      !oldPaths.includes(path) && oldPaths.map(packageOf).includes(packageOf(path));
    return newPaths.some(isSwapped) || newNames.length > oldNames.length;
  }
  const aliases = (tokens: string[]): number => tokens.filter((token) => token === 'as' || token === ':').length;
  const isRelated = oldNames.some((name) => newNames.includes(name));
  return isRelated && (oldPaths.join() !== newPaths.join() || aliases(now) > aliases(then));
}

function importedFrom(tokens: string[]): string[] {
  return tokens[0] === 'from' ? tokens.slice(0, tokens.indexOf('import')) : tokens.filter(isString);
}

function importedNames(tokens: string[]): string[] {
  const source = importedFrom(tokens);
  const isKeyword = (token: string): boolean => IMPORT.test(token) || /^(?:const|let|var|require|as|type)$/.test(token);
  return tokens.filter((token) => isWord(token) && !isKeyword(token) && !source.includes(token));
}

function describe({ file, block }: Piece): string {
  if (!CODE.test(file.path)) return file.path;
  const line = file.text.slice(block.offset, block.offset + 200).replace(/(?<! ) *[{([:]?\r?\n.*/s, '');
  return `${file.path}: ${clip(line, 80)}`;
}
