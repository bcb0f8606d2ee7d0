// Keeps the manual in step with the code.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { inputsSchema } from '../src/action/inputs.ts';
import { FINDINGS } from '../src/findings/codes.ts';
import { renderWorkflow } from '../src/init/workflow.ts';
import { parsePolicy } from '../src/policy/file.ts';
import { policySchema } from '../src/policy/policy.ts';
import { artifactSchema, probeSchema } from '../src/policy/readback.ts';
import { cli } from './support/doors.js';
import { ROOT } from './support/process.js';

const read = (path) => readFileSync(join(ROOT, path), 'utf8');
const action = parse(read('action.yml'));
const pages = [
  'README.md',
  'CONTRIBUTING.md',
  'CHANGELOG.md',
  ...readdirSync(join(ROOT, 'docs'))
    .filter((name) => name.endsWith('.md'))
    .map((name) => `docs/${name}`),
];

/** The rows of the tables under a heading that start with a name in code, as lists of cells. */
function rows(page, heading) {
  const text = heading ? read(page).split(`\n## ${heading}\n`)[1].split('\n## ')[0] : read(page);
  return [...text.matchAll(/^\| `([\w-]+)` \| (.*?) \|/gm)].map(([, ...cells]) => cells);
}
const names = (...where) => rows(...where).map(([name]) => name);

test('the inputs are the same in action.yml, the code and the reference, defaults included', () => {
  expect(Object.keys(inputsSchema.shape)).toEqual(Object.keys(action.inputs));
  expect(names('docs/reference.md', 'Inputs')).toEqual(Object.keys(action.inputs));
  const {
    token: _,
    leg: __,
    ...defaults
  } = Object.fromEntries(Object.entries(action.inputs).map(([name, input]) => [name, input.default]));
  expect(inputsSchema.parse(defaults)).toEqual(inputsSchema.parse({}));
});

test('the outputs are documented', () =>
  expect(names('docs/reference.md', 'Outputs')).toEqual(Object.keys(action.outputs)));

test.each([
  ['docs/reference.md', 'The policy', policySchema],
  ['docs/extras.md', 'Artifacts', artifactSchema],
  ['docs/extras.md', 'Probes', probeSchema],
])('%s has every key under "%s"', (page, heading, schema) =>
  expect(names(page, heading)).toEqual(Object.keys(schema.shape)),
);

test('every finding is documented with its level', () =>
  expect(Object.fromEntries(rows('docs/findings.md'))).toEqual(
    Object.fromEntries(Object.entries(FINDINGS).map(([code, { level }]) => [code, level])),
  ));

test('every command and flag is in the reference', async () => {
  const help = async (...args) => (await cli([...args, '--help'])).stdout;
  const commands = [
    ...(await help())
      .split('Commands:')[1]
      .split('Examples')[0]
      .matchAll(/^ {2}(?!help)(\w+)/gm),
  ].map(([, name]) => name);
  expect(commands).toHaveLength(10);
  for (const command of commands) {
    const row = read('docs/reference.md')
      .split('\n')
      .find((line) => line.startsWith(`| \`${command}`));
    const flags = [...(await help(command)).matchAll(/^ {2}(--[\w-]+)/gm)].map(([, flag]) => flag);
    expect(row.match(/--[a-z][\w-]*/g)?.sort() ?? [], command).toEqual(flags.sort());
  }
});

test('the basic workflow is what init writes, and is the gate of this repository', () => {
  const toolchain = [
    { uses: 'actions/setup-node@v6', with: { 'node-version': '24', 'package-manager-cache': false } },
    { run: 'npm ci' },
  ];
  expect(read('docs/workflows/basic.yml')).toBe(
    renderWorkflow({ action: 'OWNER/receipt-check@v1', defaultBranch: 'main', toolchain }),
  );
  expect(read('.github/workflows/receipt.yml')).toBe(
    renderWorkflow({ action: './', defaultBranch: 'main', toolchain }),
  );
});

test('every policy in the docs is valid', () => {
  const blocks = pages.flatMap((page) =>
    [...read(page).matchAll(/```yaml\n(?!name:)(.*?)```/gs)].map(([, text]) => [text, page]),
  );
  expect(blocks.map(([text, page]) => parsePolicy(Buffer.from(text), page)).length).toBeGreaterThan(3);
});

test('every link to a heading leads to one', () => {
  const anchorsOf = (page) =>
    [...read(page).matchAll(/^#+ (.*)/gm)].map(([, heading]) =>
      heading
        .replace(/\]\(.*?\)|[^\w -]/g, '')
        .replaceAll(' ', '-')
        .toLowerCase(),
    );
  const broken = pages.flatMap((page) =>
    [...read(page).matchAll(/\]\((?!https?:)([^)#]*)#([^)]+)\)/g)]
      .filter(([, target, anchor]) => !anchorsOf(target ? join(dirname(page), target) : page).includes(anchor))
      .map(([link]) => `${page}: ${link}`),
  );
  expect(broken).toEqual([]);
});

test('every link leads to a file', () => {
  const links = pages.flatMap((page) =>
    [...read(page).matchAll(/\]\((?!https?:)([^)#]+)/g)].map(([, target]) => join(dirname(page), target)),
  );
  expect(links.filter((path) => !existsSync(join(ROOT, path)))).toEqual([]);
});
