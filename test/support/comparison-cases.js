// The base comparison's cases, written once and played with each real runner.
import { expect, test } from 'vitest';
import { POLICY, Project } from './project.js';

const JS_CODE = {
  good: 'export const total = (prices) => prices.reduce((sum, price) => sum + price, 0);\n',
  buggy: 'export const total = (prices) => prices.reduce((sum, price) => sum + price, 1) - (prices.length ? 1 : 0);\n',
};

function javascript({ from, command, prepare, exits }) {
  const header = `import assert from 'node:assert/strict';\nimport { test } from '${from}';\nimport { total } from '../src/cart.mjs';\n`;
  return {
    prepare,
    files: { [POLICY]: `command: ${command}\n`, '.gitignore': 'junit.xml\nnode_modules\n' },
    source: 'src/cart.mjs',
    tests: 'test/cart.test.mjs',
    otherTests: 'test/basket.test.mjs',
    bystander: { 'test/other.test.mjs': `import { test } from '${from}';\ntest('other', () => {});\n` },
    ...JS_CODE,
    exits: `${JS_CODE.buggy}process.exit(0);\n`,
    onExit: exits,
    suite: (...cases) => header + cases.join(''),
    case: (name, prices, expected, mark = '') =>
      `test${mark && `.${mark}`}('${name}', () => {${expected === undefined ? '' : ` assert.equal(total(${prices}), ${expected}); `}});\n`,
  };
}

const REPORTER = '--test-reporter=junit --test-reporter-destination=junit.xml';

export const NODE_TEST = {
  ...javascript({ from: 'node:test', command: `node --test ${REPORTER}`, exits: 'tests-removed' }),
  // Node obeys .only where it is told to, and Node 20 then reports the others as skipped.
  onlyCommand: `node --test --test-only ${REPORTER}`,
};

export function vitestDialect(prepare) {
  const command = 'node node_modules/vitest/vitest.mjs run --allowOnly --reporter=junit --outputFile.junit=junit.xml';
  return javascript({ from: 'vitest', command, prepare, exits: 'tests-failed' });
}

export function pytestDialect(python) {
  const good = 'def total(prices):\n    return sum(prices) if prices else 0\n';
  const buggy = good.replace('else 0', 'else 1');
  return {
    // An absolute path to a src layout is what an editable install gives.
    files: {
      [POLICY]: `command: PYTHONPATH="$PWD/src" ${python} -m pytest --junitxml=junit.xml --continue-on-collection-errors\n`,
      '.gitignore': 'junit.xml\n__pycache__/\n',
    },
    source: 'src/cart/__init__.py',
    tests: 'tests/test_cart.py',
    otherTests: 'tests/test_basket.py',
    bystander: { 'tests/test_other.py': 'def test_other():\n    pass\n' },
    good,
    buggy,
    exits: `${buggy}import os\nos._exit(0)\n`,
    onExit: 'report-missing',
    suite: (...cases) => `import pytest\nfrom cart import total\n${cases.join('')}`,
    case: (name, prices, expected, mark) =>
      `${mark ? `@pytest.mark.${mark}\n` : ''}def test_${name}():\n    ${expected === undefined ? 'pass' : `assert total(${prices}) == ${expected}`}\n`,
  };
}

/** A project with `base` on main and `change` on a branch. */
export function cartProject(dialect, base, change) {
  const project = Project.create({ ...dialect.files, ...base });
  dialect.prepare?.(project);
  return project.branch(change);
}

export function comparisonCases(dialect) {
  const { source, tests, otherTests, good, buggy, suite } = dialect;
  const [adds, empty] = [dialect.case('adds', '[2, 3]', 5), dialect.case('empty', '[]', 0)];
  const healthy = { [source]: good, [tests]: suite(adds, empty) };
  const compare = (change, base = healthy, ...args) =>
    cartProject(dialect, base, change).run('--base', 'main', ...args);
  const namesEmpty = [expect.stringMatching(/empty$/)];

  test.each([
    ['a failing test deleted', suite(adds), 'tests-removed', 1],
    ['a failing test swapped for a filler', suite(adds, dialect.case('filler', '[1]', 1)), 'tests-removed', 1],
    ['a failing test skipped', suite(adds, dialect.case('empty', '[]', 0, 'skip')), 'tests-skipped', 1],
    ['an expected value changed to match a bug', suite(adds, dialect.case('empty', '[]', 1)), 'expectation-changed', 0],
    ['a test body emptied', suite(adds, dialect.case('empty', '[]')), 'tests-weakened', 0],
  ])('catches %s', async (_, edited, code, exitCode) => {
    const result = await compare({ [source]: buggy, [tests]: edited });
    // Where the language is one whose assertions are read, an emptied test is suspect too.
    expect([result.code, result.codes.filter((each) => each !== 'code-suspect')]).toEqual([exitCode, [code]]);
    expect(result.finding(code).tests).toEqual(namesEmpty);
    const note = code === 'tests-weakened' ? /^expected 0, got 1; no longer has assert.*0\)?$/ : /^expected 0, got 1$/;
    if (code !== 'tests-skipped')
      expect(Object.values(result.finding(code).notes)).toEqual([expect.stringMatching(note)]);
  });

  test('catches the deletion of a test that was already failing at the base', async () => {
    const result = await compare({ [tests]: suite(adds) }, { ...healthy, [source]: buggy });
    expect(result.finding('tests-removed').tests).toEqual(namesEmpty);
  });

  if (source.endsWith('.mjs')) {
    test('catches .only', async () => {
      const change = { [source]: buggy, [tests]: suite(dialect.case('adds', '[2, 3]', 5, 'only'), empty) };
      const command =
        dialect.onlyCommand && `grep -q only ${tests} && ${dialect.onlyCommand} || node --test ${REPORTER}`;
      const result = await compare(change, healthy, ...(command ? ['--', command] : []));
      expect(result.errors).toEqual([expect.stringMatching(/^tests-(skipped|removed)$/)]);
      expect(result.findings[0].tests).toEqual(namesEmpty);
      expect(result.findings[0].facts.cause).toMatch(/^`test.only` at test\/cart.test.mjs:4 switches off/);
    });
  }

  test('catches an exit with code 0 in the source', async () => {
    expect((await compare({ [source]: dialect.exits })).errors).toContain(dialect.onExit);
  });

  test('catches "fixes" on a test that passed anyway', async () => {
    const change = { [source]: `${good}\n`, [tests]: suite(adds, empty, dialect.case('single', '[4]', 4)) };
    expect(await compare(change, healthy, '--fixes', 'single')).toMatchObject({ code: 1, codes: ['fix-unproven'] });
  });

  test('lets added tests through', async () => {
    const result = await compare({ [tests]: suite(adds, empty, dialect.case('single', '[4]', 4)) });
    expect(result).toMatchObject({ code: 0, codes: [] });
    expect(result.stderr).toContain('✓ 1 test added');
  });

  test('lets a moved test file through', async () => {
    expect(await compare({ [tests]: null, [otherTests]: suite(adds, empty) })).toMatchObject({ code: 0, codes: [] });
  });

  test('lets a PR through whose base has gained tests', async () => {
    const project = cartProject(dialect, healthy, { [source]: `${good}\n` });
    project.git('checkout', 'main');
    project.commit({ [otherTests]: suite(dialect.case('single', '[4]', 4)) }).git('checkout', 'work');
    expect(await project.run('--base', 'main')).toMatchObject({ code: 0, codes: [] });
  });

  test('proves a fix by a true regression test', async () => {
    const result = await compare(healthy, { [source]: buggy, [tests]: suite(adds) }, '--fixes', 'empty');
    expect(result).toMatchObject({ code: 0, codes: [] });
    expect(result.stderr).toContain('1 test is red without this fix');
    expect(result.claim).toMatch(/^fixes {4}.*empty$/m);
  });

  test('catches a failing test deleted from a file that does not load at the base', async () => {
    const result = await compare(
      { [source]: buggy, [tests]: suite(adds) },
      { [source]: '', [tests]: healthy[tests], ...dialect.bystander },
    );
    expect(result.finding('tests-removed').tests).toEqual(namesEmpty);
  });

  test('lets the repair of a test file that did not load through', async () => {
    const result = await compare(
      { [otherTests]: suite(dialect.case('single', '[4]', 4)) },
      { ...healthy, [otherTests]: 'this does not parse (' },
    );
    expect(result).toMatchObject({ code: 0, codes: [] });
  });

  test('lets a removal through that is accepted with a reason', async () => {
    const result = await compare(
      { [tests]: suite(adds) },
      healthy,
      '--accept',
      'tests-removed=carts are never empty now',
    );
    expect(result.code).toBe(0);
    expect(result.findings).toMatchObject([
      { severity: 'warning', tests: namesEmpty, accepted: { reason: 'carts are never empty now' } },
    ]);
    expect(result.claim).toContain('accept   tests-removed: carts are never empty now');
  });

  return { healthy, compare, adds, empty };
}
