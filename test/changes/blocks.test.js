import { describe, expect, test } from 'vitest';
import { planBreaks, siteCounter } from '../../src/breaks/plan.ts';
import { findTargets } from '../../src/changes/functions.ts';
import { parseFiles } from '../../src/changes/read.ts';

/** A `?` marks a break that is only traced, and a `~` one that is only counted if it survives. */
const markOf = ({ isTried, reports }) => (isTried ? (reports.includes('survived') ? '' : '~') : '?');

/** Each changed function's reason, its blocks by their lines, and the breaks inside them. */
async function planOf(path, before, after, newTest = '', upkeep = undefined) {
  const { targets } = await findTargets(
    await parseFiles([{ path, before: Buffer.from(before), after: Buffer.from(after) }]),
    [{ after: Buffer.from(newTest) }],
  );
  return planBreaks(targets, { editsTests: true, upkeep }, siteCounter()).flatMap(({ reason, blocks }) => [
    reason,
    ...blocks.slice(1).map(({ text, isOnlyTouched }) => (isOnlyTouched ? 'touched' : `block ${text}`)),
    ...blocks.flatMap(({ breaks }) =>
      breaks.filter(({ fixed }) => !fixed).map((each) => `${each.kind}${markOf(each)} ${each.text}`),
    ),
  ]);
}

test('a new `else` is shown on its own line, not on the first of its chain', async () => {
  const chain = ['if a == 1:', '  n = one(a)', 'elif a == 2:', '  n = two(a)'];
  expect(await planOf('a.py', py(), py(...chain, 'else:', '  n = many(a)'))).toContain('block else:');
});

test('a new branch whose condition takes several lines is shown at its `if`', async () =>
  expect(await planOf('a.py', py(), py('if (', '  a > 1', '):', '  n = many(a)'))).toContain('block if ('));

const js = (...lines) => `function f(a, user) {\n  let n = g(a + 1);\n  ${lines.join('\n  ')}\n  return n;\n}\n`;
const py = (...lines) => `def f(a, user):\n  n = g(a + 1)\n  ${lines.join('\n  ')}\n  return n\n`;

test.each([
  [
    'a new branch',
    js(),
    js('if (a > 5) n += 1;'),
    ['branched', 'block if (a > 5) n += 1;', 'false a > 5', 'true? a > 5'],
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
    js('if (a) {', 'return k(a); }'),
    ['changed', 'block return k(a); }', 'false a'],
  ],
  [
    'old code under a new condition',
    js('check(a);'),
    js('if (!user.root) check(a);'),
    ['branched', 'block if (!user.root) check(a);', 'true !user.root'],
  ],
  ['a changed number', js('h(a * 2);'), js('h(a * 3);'), ['changed', 'revert a * 2']],
  ['a changed flag', js('h({ verify: true });'), js('h({ verify: false });'), ['changed', 'revert { verify: true }']],
  [
    'a changed operator in a guard that only throws',
    js('if (a > 9) throw e;'),
    js('if (a >= 9) throw e;'),
    ['changed', 'revert a > 9'],
  ],
  [
    'a lost clause',
    js('if (a > 9 || user.banned) throw e;'),
    js('if (a > 9) throw e;'),
    ['changed', 'revert a > 9 || user.banned'],
  ],
  ['one more step for a value', js('n = n * 2;'), js('n = Math.min(n * 2, 500);'), ['changed', 'revert n * 2']],
  ['a new deletion', js(), js('rm(a);'), ['changed', 'drop rm(a);']],
  ['a new call', js(), js('audit.record(user);'), ['changed', 'drop audit.record(user);']],
  ['a value that old code now trims', js(), js('a = a.trim();'), ['changed', 'drop a = a.trim();']],
  [
    'a refusal that is the whole change',
    js(),
    js('if (user.banned) throw e;'),
    ['changed', 'block if (user.banned) throw e;', 'false user.banned', 'true? user.banned'],
  ],
  ['an error that is now swallowed', js('h();'), js('try { h(); }', 'catch {}'), ['changed', 'block catch {}']],
])('%s is traced and broken', async (_, before, after, plan) =>
  expect(await planOf('a.js', before, after)).toEqual(plan),
);

test.each([
  ['a way in that mentions debugging', js(), js('if (user.debug) return true;')],
  ['a way out that logs', js(), js('if (user.isSupport) { console.log("support"); return; }')],
  ['a push to a list called stats', js(), js('if (a > 1) stats.push(a);')],
])('%s is no noise', async (_, before, after) => expect((await planOf('a.js', before, after))[0]).toBe('branched'));

test('so is another field in a guard', async () =>
  expect(await planOf('a.js', js('if (user.isAdmin) h();'), js('if (user.isMember) h();'))).toContain(
    'false user.isMember',
  ));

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
  ).toEqual(['branched', 'block elif user.vip:', 'false user.vip', 'drop n = m']));

test.each([
  ['only throws for a wrong type', js(), js('if (typeof a !== "number") throw new TypeError("a");')],
  ['only prints, in a loop', js(), js('if (a > 1) for (const b of a) { if (b) console.log(b); }')],
  ["only calls the project's own logger", js(), js('debug("a");', 'log_(a);', 'user.log.info(a > 1 ? h(a) : a);')],
  ['only cleans up', js(), js('user.close();')],
  ['only converts a value', js(), js('a = String(a);')],
  ['only has a timeout tuned', js('h({ timeout: 5 });'), js('h({ timeout: 9 });')],
  ['only has a comparison mirrored', js('if (a > 1) { h(a); }'), js('if (1 < a) { h(a); }')],
  ['only has its condition split', js('if (a > 1 && user.vip) h(a);'), js('if (a > 1) { if (user.vip) h(a); }')],
  ['only logs in more cases', js('if (a) log.info(a);'), js('if (a || user.root) log.info(a);')],
  ['only deletes what is left over', js('try { h(); } finally {}'), js('try { h(); } finally { rm(a); }')],
  ['only logs', js(), js('if (a < 0) logger.warn("low");')],
  ['is for one platform', js(), js('if (process.platform === "win32") { n = h(a); if (a) n++; }')],
  ['is behind a flag for one platform', js(), js('if (_WINDOWS) { n = h(a); if (a) n++; }')],
  ['only has a variable renamed', js('if (a) { const b = h(a); k(b); }'), js('if (a) { const c = h(a); k(c); }')],
  ['is a condition turned round', js('if (a === 1) { h(a); }'), js('if (a !== 1) return;', 'h(a);')],
  ['only has the sides of a comparison swapped', js('if (a === 1) { h(a); }'), js('if (1 === a) { h(a); }')],
  ['only gives up without a value', js(), js('if (!a) return [];')],
  ['only hands an empty list back', js(), js('if (n.length === 0) return n;')],
  ['only picks a word', js('h(a);'), js('h(a > 1 ? "s" : "");')],
  ['only has its number named', js('if (a) return 399;'), `const BASE = 399;\n${js('if (a) return BASE;')}`],
  ['only leaves some text out', js('if (a) n = h(a);'), js('if (a) n = h(a);', 'else { n = ""; }')],
  ['only writes a blank line', js(), js('if (a > 1) user.lines.push("");')],
  ['only resets a variable', js(), js('user.cache = null;')],
])('a block that %s is left alone', async (_, before, after) =>
  expect((await planOf('a.js', before, after)).filter((line) => line !== 'changed')).toEqual([]),
);

test.each([
  ['a new wording', 'h("no such cart");', 'h("This cart is unknown.");'],
  ['a qualifier', 'h(a);', 'carts.h(a);'],
  ['one more argument', 'h(a);', 'h(a, user);'],
])('%s in an old branch is only counted', async (_, before, after) =>
  expect(await planOf('a.js', js(`if (a) ${before}`), js(`if (a) ${after}`))).toEqual(['changed', 'touched']),
);

const TIERS = js("if (user.tier === 'gold') n *= 0.9;", "else if (user.tier === 'silver') n *= 0.95;");

test.each([
  [
    'a switch for a chain',
    'a.js',
    TIERS,
    js("switch (user.tier) { case 'gold': n *= 0.9; break; case 'silver': n *= 0.95; }"),
  ],
  ['an enum for strings', 'a.js', TIERS, TIERS.replace("'gold'", 'Tier.Gold')],
  [
    'a helper with names of its own',
    'a.js',
    TIERS,
    `${js('n *= rate(user.tier);')}function rate(level) {\n  if (level === 'gold') return 0.9;\n  return level === 'silver' ? 0.95 : 1;\n}`,
  ],
  [
    'a comprehension for a loop',
    'a.py',
    py('n = []', 'for b in a:', '  if b.ok:', '    n.append(b.id)'),
    py('n = [c.id for c in a if c.ok]'),
  ],
])('%s leaves nothing to report', async (_, path, before, after) =>
  expect((await planOf(path, before, after)).filter((line) => !/^(?:changed|touched)$/.test(line))).toEqual([]),
);

test.each([
  ['a bounds check', ['if i >= len(a):', '  return None'], []],
  ['a type check that gives a blank', ['if not isinstance(a, Cart):', '  return Cart()'], []],
  ['a type check that hands its value back', ['if not isinstance(n, Cart):', '  return n'], []],
  ['a bounds check that answers no', ['if start_idx >= len(a):', '  return False'], []],
  ['a width of nothing', ['if width <= 0 or a == "":', '  return None'], []],
  ['a depth that is put right', ['if depth < 0:', '  depth = 0'], []],
  ['a special case for one', ['if len(a) == 1:', '  return a[0]'], ['block if len(a) == 1:']],
  ['a choice in an error', ['raise Refused(a.text if a.size > 1 else a)'], []],
  ['a type filter', ['for b in a:', '  if not isinstance(b, dict):', '    continue'], []],
  ['a catch that gives up', ['try:', '  h(a)', 'except OSError:', '  return []'], []],
  ['a blank text', ['if not a or not a.strip():', '  return None'], []],
  ['a failed process', ['if a.returncode != 0:', '  return None'], []],
  ['a trimmed value', ['a = a.strip()'], []],
  ["a loop's counter", ['while n < 9:', '  n += 1'], ['block n += 1']],
  ['a fast path', ['if "?" not in a:', '  return a'], ['block if "?" not in a:']],
  ['a refusal', ['if a < 0:', '  raise ValueError(a)'], []],
  [
    'the `else` of a type check',
    ['if isinstance(a, str):', '  h(a)', 'else:', '  k(a)'],
    ['block if isinstance(a, str):', 'false isinstance(a, str)'],
  ],
])('in a new function, %s gets no break', async (_, lines, plan) =>
  expect(await planOf('a.py', '', py(...lines))).toEqual(['new', ...plan]),
);

test.each([
  ['mocks it', 'mock.method(cart, "f")', 'h(k(a));', 'reworked'],
  ['only has its name as a word', 'test("if f fails")', 'h(k(a));', 'changed'],
  ['calls it after a mere touch', 'f(1)', 'h(a, user);', 'changed'],
])('whether an edit claims to be tested, if a new test %s', async (_, line, after, reason) =>
  expect((await planOf('a.js', js('h(a);'), js(after), line))[0]).toBe(reason),
);

test.each([
  ['a changed number', 'n := a * 2', 'n := a * 3', ['revert a * 2']],
  [
    'a new call with its error check',
    '',
    'if err := audit(a); err != nil { return 0 }',
    ['drop if err := audit(a); err != nil { return 0 }'],
  ],
  ['no line break that is written', '', "out.WriteByte('\\n')", []],
  ['no clause that makes the next one safe', 'ok := c != nil && c.On', 'ok := c != nil && c.On != nil && *c.On', []],
  ['no call that only asks for an error', '', 'if err := rows.Err(); err != nil { return 0 }', []],
  ['no print whose results are now thrown away', 'fmt.Print(a)', '_, _ = fmt.Print(a)', []],
  ["no loop's condition", '', 'for a > 1 && a < 9 { }', []],
])('in Go, %s is broken', async (_, before, after, plan) => {
  const go = (line) => `package a\nfunc f(a int) int {\n${line}\nreturn a + 1\n}\n`;
  expect(await planOf('a.go', go(before), go(after))).toEqual(['changed', ...plan]);
});

test.each([
  ['a sum that may not go below nothing', ['if spend < 0:', '  spend = 0'], 'false spend < 0'],
  [
    'a type check that answers no',
    ['if not isinstance(a, Cart):', '  return False'],
    'block if not isinstance(a, Cart):',
  ],
])('in a new function, %s is a rule', async (_, lines, wanted) =>
  expect(await planOf('a.py', '', py(...lines))).toContain(wanted),
);

test('a long condition is cut between two words', async () =>
  expect(
    await planOf('a.js', js(), js(`if (${'user.isSomething && '.repeat(2)}user.b && user.hasAVeryLongName) n++;`)),
  ).toContain('false user.isSomething && user.isSomething && user.b && user.…'));

test('the semicolon that rustfmt adds after a `return` changes nothing', async () => {
  const rust = (end) => `fn f(a: u8) -> u8 {\n  if a > 1 {\n    return g(a)${end}\n  }\n  h(a)\n}\n`;
  expect(await planOf('a.rs', rust(''), rust(';'))).toEqual([]);
});

test('a function that is renamed and given a parameter gains no branch', async () => {
  const find = (name, value) =>
    `function ${name} {\n  for (const b of a) {\n    if (b === ${value} && ok(b)) return next(b);\n  }\n}\n`;
  const plan = await planOf(
    'a.js',
    find('dir(a)', '"--dir"'),
    `${find('option(a, flag)', 'flag')}${js('if (a > 5) n++;')}`,
  );
  expect(plan).not.toContain('branched');
});

test('code that moves into a new helper is not new', async () => {
  const moved = 'if (a > 5) { h(a + 2); }';
  expect(await planOf('a.js', js(moved), `${js('helper(a);')}function helper(a) {\n  ${moved}\n}`)).toEqual([
    'changed',
    'changed',
  ]);
});

test('nor is code that is reshaped on its way there', async () => {
  const before = js('if (a.width > 80) n = wrap(pad(trim(a.text), 4), 76) + indent(a.depth * 2, "-");');
  const helper = `function fit(line) {
  if (line.width <= 80) return 0;
  const padded = pad(trim(line.text), 4);
  return wrap(padded, 76) + indent(line.depth * 2, "-", 9);
}`;
  expect(await planOf('a.js', before, `${js('n = fit(a);')}${helper}`)).not.toContain('new');
});

test('nor is the call of a helper that is split off with an early return and a message of its own', async () => {
  const work = 'for (const b of a.items) save(b.name, b.size);';
  const helper = `function saveAll(a) {\n  if (!a.isOpen) throw new Error('not open');\n  if (a.isDry) return;\n  ${work}\n}`;
  const plan = await planOf(
    'a.js',
    js(`if (a.isOpen) { if (!a.isDry) ${work} }`),
    js('saveAll(a);', 'if (n) throw e;') + helper,
  );
  expect(plan).not.toContain('drop saveAll(a);');
});

test.each(['goerr.New', 'errors.BadRequest'])('a refusal through %s is one like any other', async (name) =>
  expect(await planOf('a.go', '', goFunction(`if a > b { return ${name}("no") }`))).toEqual(['new']),
);

test.each([
  ['walk', false],
  ['equal', true],
])('whether a `false` that %s passes up from a child needs a test', async (name, isNeeded) => {
  const go = (line) => `package a\nfunc ${name}(n *Node) bool {\n${line}\nreturn g(n, 1)\n}\n`;
  const plan = await planOf('a.go', go(''), go(`if !${name}(n.Left) { return false }`));
  expect(plan.some((line) => line.startsWith('block'))).toBe(isNeeded);
});

test('a call on a part that may be missing is traced, and is no new branch of a function without tests', async () => {
  const plan = await planOf('a.js', js(), js('if (a.left != null) a.left.accept(user);'));
  expect(plan.slice(0, 2)).toEqual(['changed', 'block if (a.left != null) a.left.accept(user);']);
});

test('a value that is named where it is tested for is no more of a branch than any other', async () => {
  const plan = (...test) => planOf('a.py', py('n = h(find(a))'), py(...test, '  n = h(found)'));
  const [named, plain] = await Promise.all([plan('if found := find(a):'), plan('found = find(a)', 'if found:')]);
  expect(named[0]).toBe(plain[0]);
});

test.each([
  ['a.go', 'package a\nfunc New() *Cart { return &Cart{} }'],
  ['a.go', 'package a\nfunc Same(t *testing.T, a int) { if a != 1 { t.Fail() } }'],
  ['a.go', 'package a\nfunc WithTax(n int) Option { return func(c *Cart) { c.tax = n } }'],
  ['a.py', 'def entry():\n  import sys\n  sys.exit(run(sys.argv))'],
  ['a.js', 'function days() { return ["mon", "tue"]; }'],
  ['a.rs', 'impl Cart { fn new() -> Self { Self { items: Vec::new() } } }'],
  ['A.java', 'class A { private A() { throw new AssertionError(); } }'],
  ['a.py', 'def progress(n):\n  if n % 10 == 0:\n    print(n)'],
  ['a.py', 'class A:\n  def __eq__(self, other):\n    return self.id == other.id'],
  ['internal/testutil/a.go', 'package a\nfunc Twice(a int) int { return a + a }'],
])('boilerplate, a progress line or a helper of tests is not broken: %s', async (path, after) =>
  expect(await planOf(path, '', after)).toEqual([]),
);

test.each([
  ['a guard', "if (typeof a !== 'object' || a === null) return undefined;"],
  ['a choice', "n = a && typeof a === 'object' ? a : {};"],
])('%s that only narrows a type is a detail in TypeScript', async (_, line) => {
  const [typed, plain] = await Promise.all(['a.ts', 'a.js'].map((path) => planOf(path, js(), js(line))));
  expect([typed[0], plain[0]]).toEqual(['changed', 'branched']);
});

test('a blank default adds no logic, and a real one does', async () => {
  const plan = (value) => planOf('a.ts', js('if (a) h(user.name!);'), js(`if (a) h(user.name ?? ${value});`));
  expect(await plan("''")).toContain('touched');
  expect(await plan("'guest'")).toContainEqual(expect.stringMatching(/^block /));
});

test.each([
  ['i > 0', "i > 0 && text[i-1] == '%'"],
  ["text[i] <= 'z'", "text[i] >= 'a' && text[i] <= 'z'"],
])('`%s` is not forced in `%s`', async (clause, condition) => {
  const forced = await planOf(
    'a.go',
    'package a',
    `package a\nfunc f(text string, i int) bool { return ${condition} }`,
  );
  expect(forced).toHaveLength(2);
  expect(forced).not.toContain(`true ${clause}`);
});

test('a call that only makes room is not dropped', async () => {
  const go = (line) => `package a\nfunc f(b *Builder) {\n${line}\nb.Add(1)\n}`;
  expect(await planOf('a.go', go(''), go('b.Reset(9)'))).toContain('drop b.Reset(9)');
  expect(await planOf('a.go', go(''), go('b.Grow(9)'))).not.toContain('drop b.Grow(9)');
});

test('a new function is not asked to show that it keeps what it has worked out', async () => {
  const method = (kept) =>
    `def rate(self):\n  if self._rate is not None:\n    return self._rate\n  ${kept} = load(self.url, 5)\n  return ${kept}\n`;
  expect(await planOf('a.py', '', method('rate'))).toContain('false~ self._rate is not None');
  expect(await planOf('a.py', '', method('self._rate'))).not.toContain('false~ self._rate is not None');
});

const goFunction = (...lines) => `package a\nfunc f(a, b string) int {\n${lines.join('\n')}\nreturn g(a, b) + 1\n}\n`;

test.each([
  ['nothing to find', 'a.py', py(), py('if "\\n" not in a:', '  return []'), 'false "\\n" not in a'],
  ['nothing to replace', 'a.js', js(), js("if (!a.includes('%')) return a;"), "false !a.includes('%')"],
  ['the same on both sides', 'a.go', goFunction(), goFunction('if a == b { return 0 }'), 'false a == b'],
  ['nothing to go through', 'a.js', js(), js('if (numKeys === 0) return;'), 'false numKeys === 0'],
  ['a dict', 'a.py', py(), py('if a in seen:', '  return seen[a]', 'seen[a] = h(n)'), /^false|^drop/],
  [
    'a dict of its own',
    'a.py',
    py('seen = {}'),
    py('seen = {}', 'if a in seen:', '  return seen[a]', 'seen[a] = h(n)'),
    /^false|^drop/,
  ],
  ['a Map', 'a.js', js(), js('const hit = seen.get(a);', 'if (hit) return hit;', 'seen.set(a, n);'), /^false|^drop/],
  [
    'a Go map',
    'a.go',
    goFunction(),
    goFunction('if n, ok := seen[a]; ok { return n }', 'seen[a] = h(a)'),
    /^false|^drop/,
  ],
  [
    "Go's sync.Map",
    'a.go',
    goFunction(),
    goFunction('if n, ok := seen.Load(a); ok { return n.(int) }', 'seen.Store(a, h(a))'),
    /^false|^drop/,
  ],
])('a shortcut need not be missed: %s', async (_, path, before, after, unwanted) =>
  expect(await planOf(path, before, after)).not.toContainEqual(
    typeof unwanted === 'string' ? unwanted : expect.stringMatching(unwanted),
  ),
);

test.each([
  ['a refusal', js("if (!a.includes('@')) return false;"), "false !a.includes('@')"],
  ['a rule about two things', js('if (a === user.owner) return true;'), 'false a === user.owner'],
  ['a table that nothing fills here', js('if (prices.has(a)) return prices.get(a);'), 'false prices.has(a)'],
  ['a store that nothing reads here', js('seen[a] = h(n);'), 'drop seen[a] = h(n);'],
])('what only looks like a shortcut must be missed: %s', async (_, after, wanted) =>
  expect(await planOf('a.js', js(), after)).toContain(wanted),
);

test('in new code, a `default` of one line needs no test, and a longer one does', async () => {
  const choice = (last) => goFunction('switch a {', 'case "x": return h(b)', `default: ${last}`, '}');
  expect(await planOf('a.go', '', choice('return k(b)'))).not.toContainEqual(expect.stringContaining('default'));
  expect(await planOf('a.go', '', choice('k(b); return m(b)'))).toContainEqual(expect.stringContaining('default'));
});

test('nothing is broken in a part of a Rust function that only some builds have', async () => {
  const same = (mark) =>
    `fn same(a: &F, b: &mut F) -> bool {\n${mark}\n{ b.seen = a.seen + 1; return a.id == b.id && a.disk == b.disk; }\n}\n`;
  expect(await planOf('a.rs', '', same(''))).toEqual(
    expect.arrayContaining(['true a.id == b.id', 'drop~ b.seen = a.seen + 1;']),
  );
  expect(await planOf('a.rs', '', same('#[cfg(windows)]'))).toEqual(['new']);
});

describe('in a PR that says it only tidies', () => {
  const tidied = (before, after) => planOf('a.js', before, after, '', 'tidiness');

  test('an old branch that is rewritten is only counted', async () => {
    const [before, after] = [js('if (a > 5) n = g(a, n);'), js('if (a > 5) n = combine(n).with(a);')];
    expect(await planOf('a.js', before, after)).toContain('block if (a > 5) n = combine(n).with(a);');
    expect(await tidied(before, after)).toEqual(['changed', 'touched']);
  });

  test('a changed number is still put back', async () =>
    expect(await tidied(js('if (a > 5) n += 1;'), js('if (a > 6) n += 1;'))).toContain('revert a > 5'));

  test('a new branch must be reached, and need not be missed', async () =>
    expect(await tidied(js(), js('if (a > 5) n += 1;'))).toEqual(['branched', 'block if (a > 5) n += 1;']));

  test('a new function is broken like any other', async () =>
    expect(await tidied('', js('if (a > 5) n += 1;'))).toContain('false a > 5'));
});

test.each([
  ['a guard that gives up', "if (a[0] !== '~') return false;", "false~ a[0] !== '~'"],
  ['a guard with work of its own', "if (a[0] !== '~') return h(a);", "false a[0] !== '~'"],
  ['a look at its own state', 'if (this.handle) n = h(this.handle);', 'false~ this.handle'],
  ['an argument that may be left out', 'if (user) n = h(user);', 'false user'],
  ['a rule on its own state', 'if (this.count > 5) n = h(n);', 'false this.count > 5'],
  ['a store', "this.mark = '~';", "drop~ this.mark = '~';"],
  ['a sum', 'n += user.tax;', 'drop n += user.tax;'],
  ['a step on the same value', 'n = round(n, 2);', 'drop n = round(n, 2);'],
  ['a branch that may leave the rest unrun', 'if (a > 5) return h(a);', 'true? a > 5'],
  ['a rule on a length', 'if (a.length < 8) return false;', 'block if (a.length < 8) return false;'],
])('in a new function, %s', async (_, line, wanted) => expect(await planOf('a.js', '', js(line))).toContain(wanted));

test.each([
  ['a branch is never passed by', 'if (a > 5) n = h(n);', 'true? a > 5'],
  ['a length is too short to index', 'if (a.length < 4) return false; n += a[3];', 'block if (a.length'],
])('in a new function, it is no news that %s', async (_, line, unwanted) =>
  expect(await planOf('a.js', '', js(line))).not.toContainEqual(expect.stringContaining(unwanted)),
);

test.each([
  ['a guard that gives up', "if (a[0] !== '~') return false;", "false a[0] !== '~'"],
  ['a store', "this.mark = '~';", "drop this.mark = '~';"],
  ['a longer message', 'msg += user.name;', 'drop~ msg += user.name;'],
  ['a choice of words', "const hint = user.vip ? 'Hello' : 'Hi';", 'false~ user.vip'],
  ['a branch that tidies up', 'if (a > 5) { clearTimeout(this.timer); this.timer = null; }', 'false~ a > 5'],
])('in an old function, %s', async (_, line, wanted) => expect(await planOf('a.js', js(), js(line))).toContain(wanted));

test('a clause that only narrows a type is left alone in TypeScript, and a length before an index anywhere', async () => {
  const withClause = (path, clause) => planOf(path, js('if (a.ok) n = h(a);'), js(`if (${clause}) n = h(a);`));
  expect(await withClause('a.js', "a.ok && 'body' in user")).toContain("true 'body' in user");
  expect(await withClause('a.ts', "a.ok && 'body' in user")).not.toContain("true 'body' in user");
  expect(await withClause('a.js', "a.ok && user.length > 0 && user[0] === '#'")).not.toContain('true user.length > 0');
});

test('a Go branch that gives up is left alone when it gains a result', async () => {
  const parse = (results, none) =>
    `package a\n\nfunc f(a int) (${results}) {\n\tswitch a {\n\tcase 1:\n\t\th(a)\n\t\treturn ${none}\n\t}\n\treturn g(a)\n}\n`;
  expect(await planOf('a.go', parse('[]byte', 'nil'), parse('[]byte, int', 'nil, 0'))).toEqual(['changed']);
});

test('a new Go function needs no test of what it answers for nil, unless that is yes', async () => {
  const answering = (value) => planOf('a.go', '', goFunction(`if a == nil { return ${value} }`));
  expect(await answering('[]byte("null")')).not.toContainEqual(expect.stringContaining('nil'));
  expect(await answering('true')).toContainEqual(expect.stringContaining('nil'));
});

test('a function that only says that it is not implemented is left alone', async () =>
  expect(await planOf('a.js', '', "function f() { return Promise.reject(new Error('unimplemented')); }")).toEqual([]));

test.each([
  ['an error that is worded first', 'a.py', py('if a > 5:', '  msg = f"{a} is too many"', '  raise ValueError(msg)')],
  [
    'an error that is worded by a choice',
    'a.py',
    py('if a > 5:', '  what = "x" if user else "y"', '  raise ValueError(f"{what}")'),
  ],
  [
    'an error that is worded in a constant',
    'a.js',
    js('if (a > 5) { const text = "too many"; throw new Error(text); }'),
  ],
  ['an error that comes after tidying up', 'a.js', js('if (a > 5) { clearTimeout(n); throw new Error(a); }')],
  ["a Go package's own kind of error", 'a.go', goFunction('if len(a) > 5 { return 0, parseError(a) }')],
  ['a check for an object', 'a.js', js("if (a == null || typeof a !== 'object') return false;")],
])('in a new function, no test is asked for %s', async (_, path, code) =>
  expect(await planOf(path, '', code)).toEqual(['new']),
);

test('a branch that does work before it fails needs a test', async () =>
  expect(await planOf('a.py', '', py('if a > 5:', '  left = refund(a)', '  raise Full(left)'))).toContain(
    'block if a > 5:',
  ));

test.each([
  ['a cast is not dropped', 'a.py', py(), py('a = typing.cast("Cart", a)'), ['changed']],
  [
    'a check for an abort is only counted',
    'a.js',
    js(),
    js('a?.throwIfAborted();'),
    ['changed', 'drop~ a?.throwIfAborted();'],
  ],
])('%s', async (_, path, before, after, plan) => expect(await planOf(path, before, after)).toEqual(plan));

test("a choice by a value's type is only counted in TypeScript, where the compiler asks for it", async () =>
  expect(await planOf('a.ts', js(), js("const text = typeof a === 'string' ? a : a.toString('utf8');"))).toContain(
    "false~ typeof a === 'string'",
  ));
