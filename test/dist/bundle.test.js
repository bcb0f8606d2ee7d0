import { cpSync, existsSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { buildDist } from '../../scripts/bundle/dist.mjs';
import { LANGUAGES } from '../../src/languages/all.ts';
import { grammarModule } from '../../src/syntax/grammars.ts';
import { SHELL_GRAMMAR } from '../../src/syntax/parse.ts';
import { gif } from '../support/images.js';
import { CLI, ROOT, scratch, start } from '../support/process.js';
import { COPY, canned, Project } from '../support/project.js';

const BUILT = dirname(CLI);
const builtFiles = () => readdirSync(BUILT);
const read = (...path) => readFileSync(join(...path), 'utf8');

/** A project that holds a copy of the built folder in `tool/`, as it does with `uses: ./`. */
function holdingTheTool(files = canned()) {
  const project = Project.create({ ...files, '.gitignore': 'junit.xml\ntool\n' });
  for (const name of builtFiles()) cpSync(join(BUILT, name), project.path(`tool/${name}`));
  return project;
}

/** Files for a project whose command does `first`, and then makes an image that must be read back. */
const makingAnImage = (first) => ({
  ...canned(`command: ${first}; cp made.gif out.gif; ${COPY}\nartifacts: [{path: out.gif, produced: true}]`),
  'made.gif': gif([[0, 0, 8, 1]]),
});

const runCli = (project) => start([process.execPath, project.path('tool/cli.js'), 'run'], { cwd: project.dir });

function runAction(project) {
  const env = {
    GITHUB_EVENT_NAME: 'push',
    GITHUB_REPOSITORY: 'acme/shop',
    GITHUB_WORKSPACE: project.dir,
    INPUT_TOKEN: 'unused',
    RUNNER_TEMP: scratch(),
  };
  return start([process.execPath, project.path('tool/action.js')], { cwd: project.dir, env });
}

test('the built folder has a few files with stable names', () => {
  expect(
    builtFiles()
      .filter((name) => !name.endsWith('.wasm.br'))
      .sort(),
  ).toEqual([
    'action.js',
    'cli.js',
    'lib-commander.js',
    'lib-common.js',
    'lib-decoders.js',
    'lib-github.js',
    'lib-tree-sitter.js',
    'lib-zod.js',
    'licenses.txt',
    'package.json',
    'receipt-check.js',
  ]);
});

test('--out builds the same files into another folder, and leaves the repository alone', async () => {
  const out = join(scratch(), 'new');
  const changedAt = () => ['dist/cli.js', 'policy.schema.json'].map((path) => statSync(join(ROOT, path)).mtimeMs);
  const before = changedAt();
  expect(await start([process.execPath, join(ROOT, 'scripts/bundle.mjs'), '--out', out])).toMatchObject({ code: 0 });
  expect(builtFiles().filter((name) => !readFileSync(join(out, name)).equals(readFileSync(join(BUILT, name))))).toEqual(
    [],
  );
  expect(changedAt()).toEqual(before);
});

test.each(['commander', 'zod', 'pngjs', '@octokit/core', '@vscode/tree-sitter-wasm', 'tree-sitter-c-sharp'])(
  'the licences include that of %s',
  (name) => {
    expect(read(BUILT, 'licenses.txt')).toContain(`\n${name} `);
  },
);

test('a stack trace names our function, and points at a line that can be read', async () => {
  const fault = join(scratch(), 'fault.cjs');
  writeFileSync(fault, "require('node:crypto').createHash = () => { throw new Error('A planted fault'); };");
  const { code, stderr } = await start([process.execPath, '--require', fault, CLI, 'run'], {
    cwd: Project.create().dir,
    env: { RECEIPT_CHECK_DEBUG: '1' },
  });
  const [, name, line] = /at (?:new |\w+\.)?(\w+) \(.*receipt-check\.js:(\d+):\d+\)/.exec(stderr) ?? [];
  const source = readdirSync(join(ROOT, 'src'), { recursive: true })
    .filter((path) => path.endsWith('.ts'))
    .map((path) => read(ROOT, 'src', path));

  expect([code, stderr]).toEqual([2, expect.stringContaining('A planted fault')]);
  expect(name).toMatch(/^\w{4,}$/);
  expect(source.some((text) => text.includes(`${name}(`))).toBe(true);
  expect(read(BUILT, 'receipt-check.js').split('\n')[line - 1]).toMatch(/^ +.{0,100}createHash.{0,100}$/);
});

describe.each([
  ['the Action', runAction],
  ['the CLI', runCli],
])('%s still reads an image back', (_, run) => {
  test.each([
    ['deleted', 'rm -r tool'],
    ['replaced', 'for file in tool/*; do echo "not ours" > "$file"; done'],
  ])('after its own folder is %s in mid-run', async (_, spoil) => {
    const project = holdingTheTool(makingAnImage(spoil));
    expect(await run(project)).toMatchObject({ code: 0 });
    expect(project.receipt.artifacts).toMatchObject([{ path: 'out.gif' }]);
    expect(JSON.stringify(project.receipt.artifacts)).toContain('"width":8');
    expect(existsSync(project.path('tool/cli.js')) && project.read('tool/cli.js')).not.toBe(read(CLI));
  });
});

test('a run writes nothing into the folder of the tool', async () => {
  const project = holdingTheTool();
  expect(await runCli(project)).toMatchObject({ code: 0 });
  expect(readdirSync(project.path('tool'))).toEqual(builtFiles());
});

describe('the grammars', () => {
  let files;
  beforeAll(async () => {
    files = await buildDist({ 'entry.js': 'test/dist/parse-after.js' });
  });

  function parseAfter(command, paths, env) {
    const cwd = scratch();
    for (const [name, content] of files) writeFileSync(join(cwd, name), content);
    return start([process.execPath, 'entry.js', command, ...paths], { cwd, env });
  }

  test('are those that the languages name', () => {
    const names = new Set([SHELL_GRAMMAR, ...LANGUAGES.flatMap(({ grammars }) => grammars)]);
    const expected = ['tree-sitter.wasm.br', ...[...names].map((name) => `${basename(grammarModule(name))}.br`)];
    expect(
      builtFiles()
        .filter((name) => name.endsWith('.br'))
        .sort(),
    ).toEqual(expected.sort());
  });

  test.each([
    ['deleted', 'rm *', {}],
    ['switched', 'for file in *; do rm "$file"; echo "not ours" > "$file"; done', {}],
    ['overwritten, if they were held', 'for file in *; do echo "not ours" > "$file"; done', { HOLD: '1' }],
  ])('still load after the folder is %s', async (_, spoil, env) =>
    expect(await parseAfter(spoil, ['a.py'], env)).toEqual({ code: 0, stdout: 'python\nprogram\n', stderr: '' }),
  );

  test('are not read at the start, and are unpacked only for their language', async () => {
    const spoil = 'echo "not ours" > tree-sitter-go.wasm.br';
    expect(await parseAfter(spoil, ['a.py', 'a.go'])).toMatchObject({ code: 1, stdout: 'python\n' });
  });
});

describe('the heavy libraries', () => {
  const TRIPWIRES = {
    'tool/lib-decoders.js': "throw new Error('The decoders were loaded');",
    'tool/lib-github.js': "throw new Error('Octokit was loaded');",
  };

  test('are not loaded by a local run without artifacts', async () => {
    expect(await runCli(holdingTheTool().write(TRIPWIRES))).toMatchObject({ code: 0 });
  });

  test('are loaded by a run that needs them', async () => {
    const { stderr } = await runCli(holdingTheTool(makingAnImage('true')).write(TRIPWIRES));
    expect(stderr).toContain('The decoders were loaded');
  });

  test.each([
    ['Invalid GIF 87a', 'lib-decoders.js'],
    ['Invalid file signature', 'lib-decoders.js'],
    ['SOI not found', 'lib-decoders.js'],
    ['octokit-core.js', 'lib-github.js'],
  ])('are in no other file: "%s" is only in %s', (text, file) => {
    // A long string may be continued on the next line.
    const holds = (name) => read(BUILT, name).replaceAll('\\\n', '').includes(text);
    expect(builtFiles().filter(holds)).toEqual([file]);
  });
});
