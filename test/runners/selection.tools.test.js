// Real runners under the project's own command. Each test notes that it ran, and fails if a file outside the tree exists.
import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { makeCommit } from '../../src/git/make-commit.ts';
import { openRepository } from '../../src/git/repository.ts';
import { defaultPolicy } from '../../src/policy/policy.ts';
import { selectorFor } from '../../src/runners/selection.ts';
import { BASE_ENV, npm, ROOT, scratch, start } from '../support/process.js';
import { Project } from '../support/project.js';

// Debian's pytest and Django, whatever other Python is about.
const env = { PATH: `/usr/bin:${process.env.PATH}:${join(ROOT, '.tools/gradle/bin')}` };

async function suiteOf(command, files) {
  const notes = scratch();
  const [log, broken] = [join(notes, 'log'), join(notes, 'broken')];
  const filled = Object.entries(files).map(([path, text]) => [
    path,
    text.replaceAll('$LOG', log).replaceAll('$BROKEN', broken),
  ]);
  const project = Project.create({ ...Object.fromEntries(filled), '.gitignore': 'node_modules\n' });
  if (files['package.json']?.includes('Dependencies'))
    await npm(['install', '--prefer-offline', '--no-audit', '--no-package-lock'], project.dir);
  const io = { cwd: project.dir, env: { ...BASE_ENV, ...env }, signal: new AbortController().signal };
  const [repository, commit] = [await openRepository(io), project.head];
  const selector = await selectorFor({ ...io, repository, commit, policy: { ...defaultPolicy(), command } });
  const run = async (selection, { isBroken = false } = {}) => {
    const made = await makeCommit(repository, { parent: commit, files: selection.files, message: 'Select' });
    project.git('checkout', '--detach', made.commit);
    writeFileSync(log, '');
    if (isBroken) writeFileSync(broken, '');
    const argv = ['bash', '-ec', selection.command ?? command];
    const { code, stdout, stderr } = await start(argv, { cwd: project.dir, env: { ...env, ...selection.env } });
    if (existsSync(broken)) rmSync(broken);
    expect(code !== 0, stdout + stderr).toBe(isBroken);
    return readFileSync(log, 'utf8').split(' ').filter(Boolean).sort().join(' ');
  };
  return { selector, run };
}

const each = (names, text) => names.split(' ').map(text).join('\n');
const make = (line) => ({ Makefile: `.PHONY: test\ntest:\n\t${line}\n` });

const script = (names, head = '') =>
  `${head}\n${each(names, (name) => `it('${name}', () => require('./note.cjs')('${name}'));`)}`;
const NOTE_JS = `const fs = require('fs');
module.exports = (name) => { fs.appendFileSync('$LOG', name + ' '); if (fs.existsSync('$BROKEN')) throw Error(); };`;
const scripts = (test, devDependencies, head, folder = '') => ({
  [`${folder}package.json`]: JSON.stringify({ name: `p${folder.length}`, scripts: { test }, devDependencies }),
  [`${folder}test/note.cjs`]: NOTE_JS,
  [`${folder}test/a.test.js`]: script('a1 a2', head),
  [`${folder}test/b.test.js`]: script('b1', head),
});
const NODE_TEST = "const { it } = require('node:test');";
const A_SCRIPT = [
  [['test/a.test.js'], 'a1 a2'],
  [['test/a.test.js a2'], 'a2'],
];

const NOTE_PY = `import os
def note(name):
    with open("$LOG", "a") as log: log.write(name + " ")
    assert not os.path.exists("$BROKEN")
`;
const testCase = (names, from = 'unittest') =>
  `import ${from}\nfrom note import note\nclass TestIt(${from}.${from === 'unittest' ? 'TestCase' : 'SimpleTestCase'}):\n${each(names, (name) => `    def test_${name}(self): note("${name}")`)}`;
const modules = (from) => ({
  'note.py': NOTE_PY,
  'tests/__init__.py': '',
  'tests/test_a.py': testCase('a1 a2', from),
  'tests/test_b.py': testCase('b1', from),
});
const A_MODULE = [
  [['tests/test_a.py TestIt::test_a2'], 'a2'],
  [['tests/test_a.py'], 'a1 a2'],
];

const goTests = (names) =>
  `package p\nimport ("testing"; "shop/note")\n${each(names, (name) => `func Test_${name}(t *testing.T) { note.Note(t, "${name}") }`)}`;
const rustTests = (names) =>
  each(
    names,
    (name) =>
      `#[test] fn ${name}() { use std::io::Write; std::fs::OpenOptions::new().append(true).open("$LOG").unwrap().write_all(b"${name} ").unwrap(); }`,
  );

const javaTests = (junit, name, names, more = '') =>
  `package shop;\npublic class ${name} ${more} {\n${each(names, (method) => `@${junit}.Test public void ${method}() throws Exception { Note.note("${method}"); }`)}\n}`;
const java = (folder, junit = 'org.junit') => ({
  [`${folder}src/test/java/shop/Note.java`]: `package shop;\nimport java.nio.file.*;
class Note { static void note(String name) throws Exception {
  Files.write(Paths.get("$LOG"), (name + " ").getBytes(), StandardOpenOption.APPEND);
  if (Files.exists(Paths.get("$BROKEN"))) throw new Error(); } }`,
  [`${folder}src/test/java/shop/ATest.java`]: javaTests(junit, 'ATest', 'a1 a2'),
  [`${folder}src/test/java/shop/BTest.java`]: javaTests(junit, 'BTest', 'b1'),
  [`${folder}src/test/java/shop/HeirTest.java`]: javaTests(junit, 'HeirTest', 'h1', 'extends BTest'),
});
const A_CLASS = [
  [['core/src/test/java/shop/ATest.java a2', 'core/src/test/java/shop/BTest.java b1'], 'a2 b1 b1'],
  [['core/src/test/java/shop/ATest.java'], 'a1 a2'],
];
const pom = (name, more) =>
  `<project><modelVersion>4.0.0</modelVersion><groupId>shop</groupId><artifactId>${name}</artifactId><version>1</version>${more}</project>`;
const withJunit = (
  group,
  name,
  version,
) => `<properties><maven.compiler.source>8</maven.compiler.source><maven.compiler.target>8</maven.compiler.target></properties>
<dependencies><dependency><groupId>${group}</groupId><artifactId>${name}</artifactId><version>${version}</version></dependency></dependencies>`;
const JUNIT_4 = withJunit('junit', 'junit', '4.13.2');
const JUNIT_5 = `${withJunit('org.junit.jupiter', 'junit-jupiter', '5.10.2')}
<build><plugins><plugin><artifactId>maven-surefire-plugin</artifactId><version>3.2.5</version></plugin></plugins></build>`;

// A name, the command, the files, what is asked for with what then runs, and how many tests run before an early stop.
test.each([
  ['Vitest', 'npm test', scripts('vitest run --globals', { vitest: '4.1.12' }), A_SCRIPT, 1],
  [
    'Jest, with a snapshot, and a test file that another imports',
    'npm test',
    {
      ...scripts('jest --ci', { jest: '30' }),
      'test/d.test.js': "it('d', () => expect(1).toMatchSnapshot());",
      'test/__snapshots__/d.test.js.snap':
        '// Jest Snapshot v1, https://jestjs.io/docs/snapshot-testing\n\nexports[`d 1`] = `1`;\n',
      'test/c.test.js': script('c1', "require('./b.test');"),
    },
    [...A_SCRIPT, [['test/c.test.js'], 'b1 b1 c1']],
    2,
  ],
  ['Mocha', 'make test', { ...scripts('mocha', { mocha: '11' }), ...make('npm test') }, A_SCRIPT, 1],
  [
    'node:test, with a list of files',
    'npm test',
    scripts('node --test test/a.test.js test/b.test.js', undefined, NODE_TEST),
    A_SCRIPT,
  ],
  [
    'Vitest in workspaces, each of which must find a test',
    'npm test --workspaces',
    {
      'package.json': JSON.stringify({ workspaces: ['p', 'qq'], devDependencies: { vitest: '4.1.12' } }),
      ...scripts('vitest run --globals', undefined, '', 'p/'),
      ...scripts('vitest run --globals', undefined, '', 'qq/'),
    },
    [[['p/test/a.test.js'], 'a1 a2 b1']],
  ],
  [
    'pytest, with a hook of its own, parameters, and a file that must not be collected',
    'make test',
    {
      ...modules(),
      ...make('python3 -m pytest tests/test_a.py tests/test_c.py tests/test_d.py'),
      'conftest.py': 'def pytest_collection_modifyitems():\n    open("$LOG", "a").write("hook ")',
      'tests/test_c.py':
        'import pytest, note\n@pytest.mark.parametrize("n", "12")\ndef test_c(n): note.note("c" + n)\ndef test_cc(): assert 0',
      'tests/test_d.py': 'raise ImportError',
    },
    [[['tests/test_a.py TestIt::test_a2', 'tests/test_c.py test_c'], 'a2 c1 c2 hook']],
  ],
  ['pytest', 'python3 -m pytest', modules(), A_MODULE, 1],
  [
    'pytest in each of two packages',
    'python3 -m pytest tests && python3 -m pytest other',
    { ...modules(), 'other/test_c.py': testCase('c1') },
    A_MODULE,
    1,
  ],
  [
    'pytest through tox',
    'python3 -m tox',
    {
      ...modules(),
      'tox.ini': '[tox]\nskipsdist = true\n[testenv]\nsitepackages = true\ncommands = python -m pytest {posargs}\n',
    },
    A_MODULE,
  ],
  ['unittest', 'python3 -m unittest discover', modules(), A_MODULE, 1],
  [
    'Django',
    'python3 manage.py test',
    {
      ...modules('django.test'),
      'manage.py':
        'from django.conf import settings\nfrom django.core import management\nsettings.configure()\nmanagement.execute_from_command_line()',
    },
    A_MODULE,
    1,
  ],
  [
    'Go',
    'make test',
    {
      ...make('go test ./...'),
      'go.mod': 'module shop\n\ngo 1.19\n',
      'note/note.go': `package note\nimport ("os"; "testing")\nfunc Note(t *testing.T, name string) {
        log, _ := os.OpenFile("$LOG", os.O_APPEND|os.O_WRONLY, 0); log.WriteString(name + " ")
        if _, err := os.Stat("$BROKEN"); err == nil { t.Fail() } }`,
      'p/a_test.go': goTests('a1 a2'),
      'p/b_test.go': goTests('b1'),
      'q/q.go': 'package p',
      'q/a_test.go': goTests('a2'),
    },
    [
      [['p/a_test.go Test_a2'], 'a2'],
      [['p/'], 'a1 a2 b1'],
      [['p/a_test.go'], 'a1 a2'],
    ],
    1,
  ],
  [
    'cargo',
    'make test',
    {
      ...make('cargo test --offline'),
      'Cargo.toml': '[package]\nname = "shop"\nversion = "1.0.0"\nedition = "2021"\n',
      'src/lib.rs': 'mod a;\nmod b;',
      'src/a.rs': `mod tests { ${rustTests('a1 a2')} }`,
      'src/b.rs': `/// \`\`\`\n/// panic!()\n/// \`\`\`\nmod tests { ${rustTests('b1')} }`,
      'tests/whole-shop.rs': `macro_rules! made { ($t:item) => { $t } }\nmade! { ${rustTests('c1')} }`,
    },
    [
      [[' a::tests::a2', ' c1'], 'a2 c1'],
      [['src/a.rs', 'tests/whole-shop.rs'], 'a1 a2 c1'],
    ],
  ],
  [
    'Maven, with two modules',
    'make test',
    {
      ...make('mvn --batch-mode test'),
      'pom.xml': pom('all', '<packaging>pom</packaging><modules><module>core</module><module>web</module></modules>'),
      'core/pom.xml': pom('core', JUNIT_4),
      'web/pom.xml': pom('web', JUNIT_4),
      ...java('core/'),
      'web/src/test/java/WebTest.java':
        'public class WebTest { @org.junit.Test public void w() { throw new Error(); } }',
    },
    [[A_CLASS[0][0], 'a1 a2 b1 b1 h1']],
  ],
  [
    'Maven, with JUnit 5',
    'mvn --batch-mode -f core test',
    {
      'core/pom.xml': pom('core', JUNIT_5),
      ...java('core/', 'org.junit.jupiter.api'),
    },
    A_CLASS,
  ],
  [
    'Gradle',
    'make test',
    {
      ...make('gradle --offline --no-daemon --gradle-user-home .gradle/home test'),
      'settings.gradle.kts': 'include("core")',
      'core/build.gradle':
        "apply plugin: 'java'\ndependencies { testImplementation files('/usr/share/java/junit4.jar', '/usr/share/java/hamcrest.jar') }",
      ...java('core/'),
    },
    // The same selection twice, which Gradle would otherwise call up to date.
    [...A_CLASS, A_CLASS[1]],
  ],
])('%s runs what is asked for', async (_, command, files, cases, beforeStop) => {
  const { selector, run } = await suiteOf(command, files);
  const refs = (tests) => tests.map((text) => text.split(' ')).map(([file, name = '']) => ({ file, name }));
  // While the tests pass, being told to stop early changes nothing.
  for (const [index, [tests, ran]] of cases.entries())
    expect(await run(await selector.only(refs(tests), { stopEarly: index === 0 }))).toBe(ran);
  if (!beforeStop) return;
  const [[tests]] = cases.filter(([, ran]) => ran === 'a1 a2');
  const stopping = await selector.only(refs(tests), { stopEarly: true });
  expect((await run(stopping, { isBroken: true })).split(' ')).toHaveLength(beforeStop);
});
