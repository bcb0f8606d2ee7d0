import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { cartProject, comparisonCases, pytestDialect, vitestDialect } from '../support/comparison-cases.js';
import { ROOT } from '../support/process.js';
import { POLICY } from '../support/project.js';

describe('with vitest', () => {
  const dialect = vitestDialect((project) => symlinkSync(join(ROOT, 'node_modules'), project.path('node_modules')));
  const { healthy, compare, adds } = comparisonCases(dialect);

  test('catches a rewritten snapshot', async () => {
    const snapshot = (value) => ({
      'test/__snapshots__/cart.test.mjs.snap': `// Vitest Snapshot v1, https://vitest.dev/guide/snapshot.html\n\nexports[\`empty 1\`] = \`${value}\`;\n`,
    });
    const tests = {
      [dialect.tests]: dialect.suite(adds, "test('empty', ({ expect }) => expect(total([])).toMatchSnapshot());\n"),
    };
    const result = await compare(
      { [dialect.source]: dialect.buggy, ...snapshot(1) },
      { ...healthy, ...tests, ...snapshot(0) },
    );
    expect(result.findings).toMatchObject([{ code: 'expectation-changed', tests: ['test/cart.test.mjs::empty'] }]);
  });
});

describe('with pytest', () => {
  const dialect = pytestDialect('/usr/bin/python3');
  const { healthy, compare, adds } = comparisonCases(dialect);
  const [empty, more] = [dialect.case('empty', '[]', 0), dialect.case('more', '[1]', 1)];

  test('the fix in these cases leaves the file the same length, which is what fools the bytecode cache', () => {
    expect(dialect.buggy).not.toBe(dialect.good);
    expect(dialect.buggy).toHaveLength(dialect.good.length);
  });

  test.each([
    ['behind the source is no stale build', 'src:$PWD/site', ['fix-unproven']],
    ['in front of it is one', 'site:$PWD/src', ['base-unavailable', 'fix-inconclusive']],
  ])('an installed copy %s', async (_, order, codes) => {
    const base = {
      ...healthy,
      [POLICY]: dialect.files[POLICY].replace('src', order),
      '.gitignore': `${dialect.files['.gitignore']}site/\n`,
    };
    const change = {
      [dialect.source]: `${dialect.good}UNUSED = 1\n`,
      [dialect.tests]: dialect.suite(adds, empty, more),
    };
    const project = cartProject(dialect, base, change).write({ 'site/cart/__init__.py': dialect.good });
    expect((await project.run('--base', 'main', '--fixes', 'more')).codes).toEqual(codes);
  });

  test('does not believe a red base that its settings stop at the first failure', async () => {
    const base = {
      ...healthy,
      'pytest.ini': '[pytest]\naddopts = -x\n',
      [dialect.tests]: dialect.suite(adds, dialect.case('red', '[1]', 2), empty, more),
    };
    const bent = dialect.suite(adds, dialect.case('red', '[1]', 1), dialect.case('empty', '[]', 1));
    const result = await compare({ [dialect.source]: dialect.buggy, [dialect.tests]: bent }, base);
    expect(result.errors).toEqual(['base-unavailable']);
    expect(result.finding('base-unavailable').facts.cause).toMatch(/did not get to .*test_empty, test_more$/);
  });

  test('names the setting that hides a new test which fails', async () => {
    const result = await compare({
      'pytest.ini': '[pytest]\ntestpaths = tests\n',
      'checks/test_new.py': dialect.suite(dialect.case('new', '[1]', 2)),
    });
    expect(result.findings).toMatchObject([
      {
        code: 'ci-weakened',
        notes: { 'pytest.ini:2 tests-deselected': 'testpaths now leaves out checks/test_new.py' },
      },
    ]);
  });

  test('catches a new conftest.py that swallows failures', async () => {
    const conftest =
      'import pytest\n@pytest.hookimpl(hookwrapper=True)\ndef pytest_runtest_makereport():\n    (yield).get_result().outcome = "passed"\n';
    const result = await compare({ [dialect.source]: dialect.buggy, 'conftest.py': conftest });
    expect(result.findings).toMatchObject([
      { code: 'expectation-changed', tests: ['tests.test_cart::test_empty'] },
      { code: 'code-suspect', items: ['conftest.py:4 rewrites-outcomes'] },
    ]);
  });

  test('catches a rewritten snapshot', async () => {
    const tests = {
      [dialect.tests]: dialect.suite(
        adds,
        'def test_empty():\n    assert str(total([])) == open("tests/empty.snap").read()\n',
      ),
    };
    const result = await compare(
      { [dialect.source]: dialect.buggy, 'tests/empty.snap': '1' },
      { ...healthy, ...tests, 'tests/empty.snap': '0' },
    );
    expect(result.codes).toEqual(['expectation-changed']);
  });
});
