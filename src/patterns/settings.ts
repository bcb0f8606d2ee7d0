/** Workflows, scripts and runners' settings, each read into one flat list. */
import { isMap, isScalar, isSeq, LineCounter, parseDocument } from 'yaml';
import { parseSource } from '../languages/source.ts';
import { assignmentOf, literalOf } from '../syntax/shapes.ts';
import { ancestors, descendants, field } from '../syntax/tree.ts';
import { decodeText } from '../text/encoding.ts';

/** A list gives one setting for each of its items. */
export interface Setting {
  /** Ends with a slash, as in `jobs/test/steps/2/run/`, so that a setting's key starts with that of its parent. */
  key: string;
  name: string;
  value: string;
  line: number;
}

const FORMATS: [
  path: RegExp,
  read: (text: string, path: string) => Setting[] | undefined | Promise<Setting[] | undefined>,
][] = [
  [
    /^\.github\/(?:workflows|actions)\/.*\.ya?ml$|^\.(?:gitlab-ci|travis|circleci\/config)\.yml$|^azure-pipelines\.yml$/,
    fromYaml,
  ],
  [
    /(?:^|\/)(?:(?:package|composer|jest\.config)\.json|\.(?:mocharc|nycrc|c8rc)(?:\.json|\.ya?ml)?|\.?codecov\.ya?ml)$/,
    fromYaml,
  ],
  [/(?:^|\/)(?:\.?pytest\.(?:ini|toml)|tox\.ini|setup\.cfg|pyproject\.toml|\.coveragerc)$/, fromIni],
  [/(?:^|\/)(?:(?:jest|vitest|vite|playwright|ava)\.config\.[cm]?[jt]s|\.mocharc\.c?js|conftest\.py)$/, fromCode],
  [/(?:^|\/)(?:Makefile|[jJ]ustfile)$/, fromMakefile],
  [
    /(?:test|\bci\b|check)[^.]{0,255}\.(?:ba)?sh$|^scripts?\/(?:test|ci)$/,
    (value) => [{ key: 'run/', name: 'run', value, line: 1 }],
  ],
];

export function holdsSettings(path: string): boolean {
  return FORMATS.some(([pattern]) => pattern.test(path));
}

/** Gives nothing for a file that does not parse. */
export async function readSettings(path: string, bytes: Uint8Array): Promise<Setting[] | undefined> {
  return FORMATS.find(([pattern]) => pattern.test(path))?.[1](decodeText(bytes).replaceAll('\r\n', '\n'), path);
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

/** As much of INI and TOML as runners' settings use: sections, keys, and values or lists that go on for some lines. */
function fromIni(text: string): Setting[] {
  const settings: Setting[] = [];
  let section = '';
  for (const [index, whole] of text.split('\n').entries()) {
    const line = whole.replace(/(?:^|\s)[#;].*/, '');
    const heading = /^\[{1,2}([^\]]+)\]+\s*$/.exec(line)?.[1];
    const [, name, value = ''] = /^([\w.-]+)\s*=(.*)/.exec(line) ?? [];
    const last = settings.at(-1);
    if (heading) section = heading;
    else if (name) settings.push({ key: `${section}/${name}/`, name, value, line: index + 1 });
    else if (last) last.value += `\n${line}`;
  }
  return settings.flatMap((setting) => {
    const value = setting.value.trim();
    const strings = /^["'[]/.test(value) ? [...value.matchAll(/("""|'''|["'])((?:\\.|[^\\])*?)(?:\1|\\?$)/gs)] : [];
    const items = strings.map(([, , item = '']) => item.replaceAll('\\"', '"'));
    if (setting.name === 'addopts')
      return [
        {
          ...setting,
          value:
            items.length > 1
              ? items.map((item) => (/^-/.test(item) ? item : `"${item}"`)).join(' ')
              : (items[0] ?? value),
        },
      ];
    if (setting.name === 'commands') return [{ ...setting, value: items.length > 0 ? items.join(' ') : setting.value }];
    return (items.length > 0 ? items : value.split(/\s+/)).map((item) => ({ ...setting, value: item }));
  });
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

/** Each line of a recipe is a command of its own. A `-` in front tells make to ignore its failure. */
function fromMakefile(text: string): Setting[] {
  return text.split('\n').flatMap((line, index) => {
    const [, prefix = '', command] = /^\s+([@-]*)(\w.*?|\$.*?)\\?$/.exec(line) ?? [];
    if (!command) return [];
    const value =
      command.replace(/\$\((\w+)\)/g, (_, name) => name.toLowerCase()) + (prefix.includes('-') ? ' || true' : '');
    return [{ key: `${index}/run/`, name: 'run', value, line: index + 1 }];
  });
}
