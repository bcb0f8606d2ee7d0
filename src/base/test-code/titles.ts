/** The titles in a parsed file under which a runner may report a test. */
import { marksOn } from '../../languages/functions.ts';
import type { Source } from '../../languages/source.ts';
import { testsIn, type WrittenTest } from '../../languages/tests.ts';
import { groupBy } from '../../results/lists.ts';
import { callOf, stringOf } from '../../syntax/shapes.ts';
import { ancestors, descendants, type Node } from '../../syntax/tree.ts';
import { matchesParts } from '../../text/glob.ts';
import { memoized } from '../../text/memoized.ts';
import { tokensIn } from './tokens.ts';

export interface Title {
  path: string;
  /** The test, or the row or call that holds the string. */
  node: Node;
  text: string;
  /** As `titleKey` gives them: the title, and those of the groups and tests around it. */
  key: string;
  groups: string[];
  /** A test's title; the same with gaps for a row's values; another string, as in a row of a table; or a file's path. */
  kind: 'test' | 'template' | 'string' | 'file';
  /** The code without the title, and the same as one string. */
  tokens: string[];
  code: string;
}

/** Where a row's value goes into a title: `%s`, `${name}`, `{0}` or `$name`. */
export const GAP = /%[-+#.\d]*[a-z#]|[$#]?\{[^{}]*\}|\$[\w.#]+/;
/** The nodes between a string and the call or row that it is in. */
const BETWEEN = /^(?:arguments?|argument_list|literal_element|keyed_element|pair)$/;
/** What a Go example must print stands in a comment, and trees have no comments. */
export const EXAMPLE_OUTPUT = /\/\/ *(?:unordered )?output:.*/is;

/** A title as a report and the source agree on it. Go writes blanks as `_`, and ids have no backslashes. */
export function titleKey(title: string): string {
  return title
    .normalize('NFC')
    .replace(/\\+/g, '/')
    .replace(/[\s_]+/g, ' ')
    .trim();
}

export const fixedParts = (template: string): string[] => template.split(GAP).map(titleKey);

/** Whether an id, as `titleKey` gives it, ends with a title made from this template. */
export const fitsTemplate = (template: string, id: string): boolean => matchesParts(id, ['', ...fixedParts(template)]);

/** Many rules ask for them, and a long test file takes a tenth of a second. */
export const titlesIn = memoized(findTitles, new WeakMap());

function findTitles(source: Source): readonly Title[] {
  const { path, root, language } = source;
  const titled = (node: Node, text: string, kind: Title['kind'], groups: string[], titleNode?: Node): Title => {
    const output = text.startsWith('Example') ? (EXAMPLE_OUTPUT.exec(node.text)?.[0].match(/\S+/g) ?? []) : [];
    const tokens = [...tokensIn(withMarks(node), (each) => each === titleNode), ...output];
    const [key, code] = [titleKey(text), tokens.join(' ')];
    const isTemplate = kind === 'test' && GAP.test(text);
    return { path, node, text, key, groups: groups.map(titleKey), kind: isTemplate ? 'template' : kind, tokens, code };
  };
  const tests = testsIn(source);
  const titles = tests.flatMap((test) =>
    namesOf(test).map((name) => titled(test.node, name, 'test', test.groups, test.titleNode)),
  );
  const titleOf = new Map(tests.map(({ node, title }) => [node, title]));
  const testNodes = new Set(titleOf.keys());
  for (const [holder, strings] of stringsByHolder(root)) {
    if (testNodes.has(holder)) continue;
    const groups = ancestors(holder).flatMap((each) => titleOf.get(each) ?? []);
    const call = callOf(holder);
    // A row has its title first. In tape each assertion is a test, and has it last.
    for (const string of strings.filter((each, index) => index === 0 || each === call?.args.at(-1))) {
      // `it('adds', check)` is a test too, though its body stands elsewhere.
      const isTest = string === call?.args[0] && language.tests.call?.test(call.callee);
      const title = titled(holder, stringOf(string) ?? '', isTest ? 'test' : 'string', groups, string);
      if (!titleOf.has(holder)) titleOf.set(holder, title.text);
      titles.push(title);
    }
  }
  return [titled(root, path, 'file', []), ...titles];
}

/** A declaration with the decorators or attributes that stand before it. */
export function withMarks(node: Node): Node[] {
  return [...marksOn(node).filter(({ end }) => end <= node.start), node];
}

/** JUnit and xUnit.net may report a test under its display name. */
function namesOf({ title, heading, declaredBy }: WrittenTest): string[] {
  const marks = declaredBy === 'function' ? heading : [];
  return [title, ...marks.flatMap(({ text }) => /DisplayName[(\s=]{1,9}"(.*?)"/.exec(text)?.[1] ?? [])];
}

function stringsByHolder(root: Node): Map<Node, Node[]> {
  const strings = descendants(root).filter((node) => stringOf(node) !== undefined);
  return groupBy(strings, (string) => {
    // In `"empty": {…}` the string is the key of its row.
    const isRow = ({ type, start }: Node): boolean => /^(?:keyed_element|pair)$/.test(type) && start === string.start;
    return ancestors(string).find((each) => !BETWEEN.test(each.type) || isRow(each)) ?? root;
  });
}
