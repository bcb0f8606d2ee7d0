/** Workflows, scripts and runners' settings, each read into one flat list. */
import { parse as parseToml, TomlError } from 'smol-toml';
import { isMap, isScalar, isSeq, LineCounter, parseDocument } from 'yaml';
import { parseSource } from '../languages/source.ts';
import { RUNNERS } from '../runners/all.ts';
import { makeVariables, recipeCommand } from '../runners/commands/make.ts';
import { toxCommand } from '../runners/commands/tox.ts';
import { readIni } from '../runners/ini.ts';
import { assignmentOf, literalOf } from '../syntax/shapes.ts';
import { ancestors, descendants, field } from '../syntax/tree.ts';
import { decodeText } from '../text/encoding.ts';
import { pathMatcher } from '../text/glob.ts';

/** A list gives one setting for each of its items. */
export interface Setting {
  /** Ends with a slash, as in `jobs/test/steps/2/run/`, so that a setting's key starts with that of its parent. */
  key: string;
  name: string;
  value: string;
  line: number;
}

type Reader = (text: string, path: string) => Setting[] | undefined | Promise<Setting[] | undefined>;

/** CI's own files, those that hold scripts, and the settings of coverage tools and of each runner. */
const holdsKeys = pathMatcher([
  '.github/{workflows,actions}/**/*.{yml,yaml}',
  '{.gitlab-ci,.travis,azure-pipelines}.yml',
  '.circleci/config.yml',
  '**/{package,composer}.json',
  '**/{.nycrc,.c8rc}{,.json,.yml,.yaml}',
  '**/{.coveragerc,{.,}codecov.{yml,yaml}}',
  ...RUNNERS.flatMap(({ settings = [] }) => settings.map((name) => `**/${name}`)),
]);

const READERS: [path: RegExp, read: Reader][] = [
  [/(?:\.json|\.ya?ml|(?<!coverage)rc)$/, fromYaml],
  [/\.toml$/, fromToml],
  [/\.(?:ini|cfg|coveragerc)$/, fromIni],
  [/\.(?:[cm]?[jt]s|py)$/, fromCode],
];

function readerOf(path: string): Reader | undefined {
  if (holdsKeys(path)) return READERS.find(([pattern]) => pattern.test(path))?.[1];
  if (/(?:^|\/)(?:GNUmakefile|[mM]akefile|[jJ]ustfile)$/.test(path)) return fromMakefile;
  const isScript = /(?:test|\bci\b|check)[^.]{0,255}\.(?:ba)?sh$|^scripts?\/(?:test|ci)$/.test(path);
  return isScript ? (value) => [{ key: 'run/', name: 'run', value, line: 1 }] : undefined;
}

export function holdsSettings(path: string): boolean {
  return readerOf(path) !== undefined;
}

/** Gives nothing for a file that does not parse. */
export async function readSettings(path: string, bytes: Uint8Array): Promise<Setting[] | undefined> {
  return readerOf(path)?.(decodeText(bytes).replaceAll('\r\n', '\n'), path);
}

/** JSON is YAML too. */
function fromYaml(text: string): Setting[] | undefined {
  const lineCounter = new LineCounter();
  const { contents, errors } = parseDocument(text, { lineCounter, uniqueKeys: false });
  const flatten = (node: unknown, key: string, name: string): Setting[] => {
    if (isMap(node)) return node.items.flatMap((pair) => flatten(pair.value, `${key}${pair.key}/`, String(pair.key)));
    if (isSeq(node)) return node.items.flatMap((item, index) => flatten(item, `${key}${index}/`, name));
    if (!isScalar(node)) return [];
    const line = lineCounter.linePos(node.range?.[0] ?? 0).line + Number(node.type?.startsWith('BLOCK') ?? false);
    return [{ key, name, value: String(node.value), line }];
  };
  return errors.length > 0 ? undefined : flatten(contents, '', '');
}

/** The value of such a setting is one command line. Any other is a list. */
const holdsCommand = (name: string): boolean =>
  name === 'commands' || RUNNERS.some(({ flagsKey }) => flagsKey === name);

function fromIni(text: string): Setting[] {
  return readIni(text).flatMap(({ section, name, value, line }) => {
    const whole = name === 'commands' ? value.split('\n').map(toxCommand).join('\n') : value.trim();
    const values = holdsCommand(name) ? [whole] : whole.split(/\s+/);
    return values.map((each) => ({ key: `${section}/${name}/`, name, value: each, line }));
  });
}

function fromToml(text: string): Setting[] | undefined {
  // The parser keeps no places, but a TOML file is near enough to INI to find a key's line.
  const lines = new Map(readIni(text).map(({ section, name, line }) => [`${section}.${name}`, line]));
  const flatten = (value: unknown, names: string[], outerLine: number): Setting[] => {
    const [name = '', line] = [names.at(-1), lines.get(names.join('.')) ?? outerLine];
    if (Array.isArray(value) && !holdsCommand(name)) return value.flatMap((item) => flatten(item, names, line));
    if (typeof value === 'object' && !Array.isArray(value))
      return Object.entries(Object(value)).flatMap(([key, each]) => flatten(each, [...names, key], line));
    return [{ key: `${names.join('/')}/`, name, value: scriptOf(value), line }];
  };
  try {
    return flatten(parseToml(text, { integersAsBigInt: true }), [], 1);
  } catch (error) {
    if (error instanceof TomlError) return undefined;
    throw error;
  }
}

/** A list is a command's words, and a list of lists is several commands. A table there, as tox has for `posargs`, is no word. */
function scriptOf(value: unknown): string {
  if (!Array.isArray(value)) return typeof value === 'object' ? '' : String(value);
  if (value.some(Array.isArray)) return value.map(scriptOf).join('\n');
  const words = value.map(scriptOf).filter(Boolean);
  return words.map((word) => (/^-|^\S+$/.test(word) ? word : `"${word}"`)).join(' ');
}

async function fromCode(text: string, path: string): Promise<Setting[] | undefined> {
  const source = await parseSource(path, Buffer.from(text));
  if ('why' in source) return undefined;
  return descendants(source.root, (node) => literalOf(node) === undefined).flatMap((node) => {
    const value = node.field === 'key' || /argument$|statement$/.test(node.type) ? undefined : literalOf(node);
    if (value === undefined) return [];
    const names = ancestors(node).flatMap(
      (each) => (field(each, 'key') ?? assignmentOf(each)?.left)?.text.replace(/["']/g, '') ?? [],
    );
    const [name] = names;
    return name
      ? [{ key: `${names.toReversed().join('/')}/`, name, value: value.replace(/^"|"$/g, ''), line: node.line }]
      : [];
  });
}

/** Each line of a recipe is a command of its own. A variable with no plain value is often named for its program, as `$(GO)` is. */
function fromMakefile(text: string): Setting[] {
  const variables = makeVariables(text);
  const plainValue = (name: string): string =>
    /^[^$]{1,200}$/.exec(variables.get(name) ?? '')?.[0] ?? name.toLowerCase();
  return text.split('\n').flatMap((line, index) => {
    if (!/^\s+(?:[@+]{1,2}-?|-@?)?[\w$.]/.test(line)) return [];
    const value = recipeCommand(line.replace(/\\$/, '')).replace(/\$\((\w+)\)/g, (_, name) => plainValue(name));
    return [{ key: `${index}/run/`, name: 'run', value, line: index + 1 }];
  });
}
