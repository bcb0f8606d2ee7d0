import { expect, test } from 'vitest';
import { planBreaks, siteCounter } from '../../src/breaks/plan.ts';
import { findTargets } from '../../src/changes/functions.ts';
import { parseFiles } from '../../src/changes/read.ts';

/** Each changed function's reason, its blocks by their lines, and the breaks inside them. */
async function planOf(path, before, after) {
  const { targets } = await findTargets(
    await parseFiles([{ path, before: Buffer.from(before), after: Buffer.from(after) }]),
  );
  return planBreaks(targets, true, siteCounter()).flatMap(({ reason, blocks }) => [
    reason,
    ...blocks.slice(1).map(({ text }) => `block ${text}`),
    ...blocks.flatMap(({ breaks }) => breaks.filter(({ fixed }) => !fixed).map(({ kind, text }) => `${kind} ${text}`)),
  ]);
}

test('a new `else` is shown on its own line, not on the first of its chain', async () => {
  const chain = ['if a == 1:', '  n = one(a)', 'elif a == 2:', '  n = two(a)'];
  expect(await planOf('a.py', py(), py(...chain, 'else:', '  n = many(a)'))).toContain('block else:');
});

const js = (...lines) => `function f(a, user) {\n  let n = g(a + 1);\n  ${lines.join('\n  ')}\n  return n;\n}\n`;
const py = (...lines) => `def f(a, user):\n  n = g(a + 1)\n  ${lines.join('\n  ')}\n  return n\n`;

test.each([
  [
    'a new branch',
    js(),
    js('if (a > 5) n += 1;'),
    ['branched', 'block if (a > 5) n += 1;', 'drop n += 1;', 'false a > 5', 'true a > 5'],
  ],
  [
    'a new clause',
    js('if (a) n++;'),
    js('if (a || user.root) n++;'),
    ['branched', 'block if (a || user.root) n++;', 'false user.root'],
  ],
  [
    'a new way past a guard that only throws',
    js('if (!a) throw e;'),
    js('if (!a && !user.root) throw e;'),
    ['branched', 'true !user.root'],
  ],
  [
    'a new case',
    js('switch (a) { case 1: n++; }'),
    js('switch (a) { case 1: n++;', 'case 2: return h(); }'),
    ['branched', 'block case 2: return h(); }'],
  ],
  ['a choice', js('h(a);'), js('h(user.vip ? 0 : a);'), ['branched', 'false user.vip', 'true user.vip']],
  [
    'a catch that does something',
    js('h();'),
    js('try { h(); }', 'catch { return retry(a); }'),
    ['branched', 'block catch { return retry(a); }'],
  ],
  [
    'an edit under an old condition',
    js('if (a) {', 'h(1); }'),
    js('if (a) {', 'h(2); }'),
    ['changed', 'block h(2); }', 'false a'],
  ],
])('%s is traced and broken', async (_, before, after, plan) =>
  expect(await planOf('a.js', before, after)).toEqual(plan),
);

test.each([
  ['a way in that mentions debugging', js(), js('if (user.debug) return true;')],
  ['a way out that logs', js(), js('if (user.isSupport) { console.log("support"); return; }')],
  ['a push to a list called stats', js(), js('if (a > 1) stats.push(a);')],
  ['another field in a guard', js('if (user.isAdmin) h();'), js('if (user.isMember) h();')],
])('%s is no noise', async (_, before, after) => expect((await planOf('a.js', before, after))[0]).toBe('branched'));

test('so is JSX behind a new clause', async () => {
  const view = (condition) => `function View({ user }) {\n  return <p>{${condition} && <Admin />}</p>;\n}`;
  expect(await planOf('a.tsx', view('user.isAdmin'), view('(user.isAdmin || user.name === "root")'))).toEqual([
    'branched',
    'false user.name === "root"',
  ]);
});

test("so is Python's elif, where a variable's first assignment is not dropped", async () =>
  expect(
    await planOf('a.py', py('if a:', '  n += 1'), py('if a:', '  n += 1', 'elif user.vip:', '  m = 2', '  n = m')),
  ).toEqual(['branched', 'block elif user.vip:', 'false user.vip', 'true user.vip', 'drop n = m']));

test.each([
  ['only throws', js(), js('if (a < 0) throw new RangeError("low");')],
  ['only logs', js(), js('if (a < 0) logger.warn("low");')],
  ['is for one platform', js(), js('if (process.platform === "win32") { n = h(a); if (a) n++; }')],
  ['only has a variable renamed', js('if (a) { const b = h(a); k(b); }'), js('if (a) { const c = h(a); k(c); }')],
  ['is a condition turned round', js('if (a === 1) { h(a); }'), js('if (a !== 1) return;', 'h(a);')],
  ['only has the sides of a comparison swapped', js('if (a === 1) { h(a); }'), js('if (1 === a) { h(a); }')],
  ['only gives up without a value', js(), js('if (!a) return [];')],
  ['only picks a word', js('h(a);'), js('h(a > 1 ? "s" : "");')],
  ['only has its number named', js('if (a) return 399;'), `const BASE = 399;\n${js('if (a) return BASE;')}`],
  ['only resets a variable', js(), js('user.cache = null;')],
])('a block that %s is left alone', async (_, before, after) =>
  expect((await planOf('a.js', before, after)).filter((line) => line !== 'changed')).toEqual([]),
);

test('the semicolon that rustfmt adds after a `return` changes nothing', async () => {
  const rust = (end) => `fn f(a: u8) -> u8 {\n  if a > 1 {\n    return g(a)${end}\n  }\n  h(a)\n}\n`;
  expect(await planOf('a.rs', rust(''), rust(';'))).toEqual([]);
});

test('code that moves into a new helper is not new', async () => {
  const moved = 'if (a > 5) { h(a + 2); }';
  expect(await planOf('a.js', js(moved), `${js('helper(a);')}function helper(a) {\n  ${moved}\n}`)).toEqual([
    'changed',
    'changed',
  ]);
});

test.each([
  ['a.go', 'package a\nfunc New() *Cart { return &Cart{} }'],
  ['a.go', 'package a\nfunc Same(t *testing.T, a int) { if a != 1 { t.Fail() } }'],
  ['a.rs', 'impl Cart { fn new() -> Self { Self { items: Vec::new() } } }'],
  ['internal/testutil/a.go', 'package a\nfunc Twice(a int) int { return a + a }'],
])('a plain constructor or a helper of tests is not broken: %s', async (path, after) =>
  expect(await planOf(path, '', after)).toEqual([]),
);
