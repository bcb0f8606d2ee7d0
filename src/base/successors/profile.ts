/** What is compared of a test, to tell whether another takes its place. */
import { sha256Of } from '../../os/digest.ts';
import { tally } from '../../results/lists.ts';
import type { Node } from '../../syntax/tree.ts';
import { memoized } from '../../text/memoized.ts';
import { type IdParts, splitId } from '../id-parts.ts';
import type { FoundTest, TestCode, TestFile } from '../test-code/find.ts';
import { type Title, titleKey } from '../test-code/titles.ts';
import { isString, isWord } from '../test-code/tokens.ts';

interface Body {
  /** Of its tokens. Empty if its text was not found. */
  digest: string;
  words: Set<string>;
  /** Each literal. A short one comes with the word or literal before it. */
  values: Set<string>;
  /** The values that set it apart from the rest of its file. */
  rare: string[];
}

export interface Profile extends Body {
  id: string;
  name: string;
  /** The file in which its code was found. */
  path: string | undefined;
  /** The nearest test above it in that file which both versions have. */
  below: string | undefined;
  /** The file, class or package that its id names. */
  module: string;
  /** The words of its own title. The rows of a function have those of its name. */
  title: string[];
  titleText: string;
  /** Its groups' titles and its own, without what only its runner adds: a file's path, and the marks between them. */
  spelling: string;
  /** All the words of its name, with a row's values and the titles of its groups. */
  label: string[];
  /** A row's values without their position, which shifts when another row comes or goes. */
  row: string;
}

const NO_BODY: Body = { digest: '', words: new Set(), values: new Set(), rare: [] };
const MOST_WORDS = 40;
const LONG_VALUE = 16;
const MOST_RARE = 200;
const STOP_WORDS = new Set('test tests it should a an the is are be to of for with when that and in on'.split(' '));
/** pytest's name for a value that it cannot print, as in `[args2-6]`. */
const ROW_POSITION = /(?<=[[-][a-z_]{1,40})\d+(?=[\]-])/gi;
const FILE_PATH = /^\S+\.[cm]?[jt]sx?$/;
const CONSTANT = /^(?:\d|\[\]|\{\}|(?:true|false|null|nil|none|undefined|nan)$)/i;

export function profiler(code: TestCode, other: TestCode): (id: string) => Profile {
  const placesIn = memoized((file: TestFile) => {
    const testsOf = (some?: TestFile): Title[] => some?.titles.filter(({ kind }) => /test|template/.test(kind)) ?? [];
    const kept = new Set(testsOf(other.files.get(file.path)).map(({ key }) => key));
    const places = new Map<Node, string>();
    let last = '';
    for (const { node, key } of testsOf(file)) {
      places.set(node, last);
      if (kept.has(key)) last = key;
    }
    return places;
  });
  // The rows of a table share one body, and the tests of a file one count.
  const countsIn = memoized(({ titles: [whole] }: TestFile) => tally(valuesIn(whole?.tokens ?? [])));
  const bodies = new Map<Node, Body>();
  const bodyIn = (file: TestFile, test: FoundTest): Body => {
    const body = bodies.get(test.node) ?? bodyOf(test, countsIn(file));
    bodies.set(test.node, body);
    return body;
  };
  return (id) => {
    const written = code.find(id)[0];
    const file = written && code.files.get(written.path);
    const parts = splitId(id);
    const { group, module, name, title } = parts;
    const isRow = written ? written.isRow : parts.isRow;
    const ownTitle = ownTitleOf(parts, written);
    const words = wordsOf(ownTitle);
    return {
      id,
      name,
      path: written?.path,
      below: file && placesIn(file).get(written.node),
      module,
      title: words,
      titleText: words.join(' ') || titleKey(ownTitle),
      spelling: (group === name || FILE_PATH.test(group) ? name : id).replace(/::| [>›] /g, ' '),
      label: name === ownTitle ? words : wordsOf(name),
      row: isRow ? title.replace(parts.family ?? '', '').replace(ROW_POSITION, '') : '',
      ...(file ? bodyIn(file, written) : NO_BODY),
    };
  };
}

/** The title without those of its groups. The source knows it best, unless the source has gaps that the id fills. */
function ownTitleOf({ group, name, title, family, isRow }: IdParts, written: FoundTest | undefined): string {
  if (written?.kind === 'template' && group !== name) return title;
  if (written && written.kind !== 'file') return written.text;
  return isRow ? (family ?? title) : title;
}

/** `inFile` counts the values of the test's whole file. */
function bodyOf({ tokens, code }: FoundTest, inFile: ReadonlyMap<string, number>): Body {
  const [words, values] = [tokens.filter(isName), valuesIn(tokens)];
  const own = [...tally(values)];
  const onlyHere = own.filter(([item, count]) => (inFile.get(item) ?? 0) <= count);
  const rare = (onlyHere.length > 0 ? onlyHere : own).slice(0, MOST_RARE).map(([item]) => item);
  return { digest: sha256Of(code), words: new Set(words), values: new Set(values), rare };
}

/** The words that say something, in lower case. */
function wordsOf(title: string): string[] {
  const words = title.match(/\p{Lu}+(?!\p{Ll})|\p{Lu}?\p{Ll}+|\p{L}+|\p{N}+/gu) ?? [];
  return words
    .slice(-MOST_WORDS)
    .map((word) => word.toLowerCase())
    .filter((word) => !STOP_WORDS.has(word));
}

const isName = (token: string): boolean => isWord(token) && !CONSTANT.test(token);

/** A failure's message is no value: it only repeats one. */
function valuesIn(tokens: readonly string[]): string[] {
  const values: string[] = [];
  let before = '';
  for (const token of tokens) {
    const isValue = isString(token) ? !/^(?:Error|Fatal)f?$/.test(before) : CONSTANT.test(token);
    if (isValue) values.push(token.length > LONG_VALUE ? token : `${before} ${token}`);
    if (isValue || isWord(token)) before = token;
  }
  return values;
}
