import { expect, test } from 'vitest';
import { filesIn, Hub } from '../support/hub.js';
import { canned, junit, POLICY, Project } from '../support/project.js';

const [KEY, MASKED, CAPTURED, PASSWORD] = ['k3y&a1b2c3d4', 'm4sk-e5f6g7h8', 'c4pt-i9j0k1l2', 'p4ss-m3n4o5p6'];
const ANY_SECRET = /a1b2c3d4|e5f6g7h8|i9j0k1l2|m3n4o5p6/;
const leaksIn = (project) =>
  Object.entries(filesIn(project.path('.receipt'))).flatMap(([path, bytes]) =>
    ANY_SECRET.test(path + bytes) ? [path] : [],
  );

/** Quotes a secret of each kind, in its output and its report. */
const SUITE = {
  '.gitignore': 'junit.xml\n',
  'test.sh': `echo "::add-mask::$MADE"; echo "got $MADE $API_KEY"
said="\${API_KEY/&/\\&amp;} $MADE $OTHER pg://me:$THIRD@db"
cat > junit.xml <<END
<testsuite><testcase classname="shop" name="reads postgres_test"/>
<testcase classname="shop" name="signs in with \${API_KEY/&/\\&amp;}">\${FAILS:+<failure message='$said'/>}
<system-out>::add-mask::$OTHER
$said</system-out></testcase></testsuite>
END
`,
};
const ENV = { MADE: MASKED, OTHER: CAPTURED, THIRD: PASSWORD, DB_PASSWORD: 'postgres_test' };
const commandWith = (key) => `API_KEY='${key}' bash test.sh`;

test('a failure in the Action gives away no secret, and the runner learns a mask before any line holds it', async () => {
  const hub = await Hub.create({ base: { ...SUITE, [POLICY]: 'command: bash test.sh\n' } });
  const result = await hub.start({ comment: true }, { env: { ...ENV, API_KEY: KEY, FAILS: '1' }, built: true });
  const { stdout, stderr, summary, outputs, commands, workspace } = result;
  expect(summary.replaceAll('&#42;', '*')).toContain('*** *** *** pg://me:***');
  // The main run asks for it, and so do the second run and that of the base.
  expect(commands.flatMap(({ name, message }) => (name === 'add-mask' ? message : []))).toEqual([
    MASKED,
    MASKED,
    MASKED,
  ]);
  expect(stdout).toMatch(/::add-mask::m4sk.*got \*\*\* \*\*\*/s);
  const sent = JSON.stringify(hub.api.comments);
  expect(sent).toContain('signs in with');
  const log = stdout.replaceAll(`\n::add-mask::${MASKED}\n`, '\n');
  expect([log, stderr, summary, JSON.stringify(outputs), sent].join()).not.toMatch(ANY_SECRET);
  expect(leaksIn(workspace)).toEqual([]);
});

test("a claim made with one key holds in CI with another, and the base's run with a third is reused", async () => {
  const hub = await Hub.create({ base: { ...SUITE, [POLICY]: 'report: junit.xml\n' } });
  const pushed = await hub.start({ command: commandWith(KEY), ledger: true }, { event: 'push', env: ENV });
  expect([pushed.codes, pushed.workspace.receipt.command]).toEqual([[], commandWith('***')]);
  const ledger = hub.remote.git('log', '--patch', '--glob=refs/receipts');
  expect(ledger).toContain('passed\tshop::reads postgres_test');
  expect(ledger).not.toMatch(ANY_SECRET);
  hub.upload(hub.addRun('push'), filesIn(pushed.workspace.path('.receipt')));

  hub.pull.body = (await hub.author.json(['run', '--', commandWith('the-authors-own')], { env: ENV })).claim;
  const { codes, workspace } = await hub.start({ command: commandWith('k3y-renewed') }, { env: ENV });
  expect([codes, workspace.receipt.comparison.runs[0].source]).toEqual([[], 'cache']);
  const verify = (command) => hub.start({ mode: 'verify', command }, { workspace });
  expect((await verify(commandWith(KEY))).codes).toEqual([]);
  expect((await verify(`${commandWith(KEY)} --only`)).codes).toContain('receipt-mismatch');
});

test('evidence has none from an old report, a probe or a policy that is not committed, and still verifies', async () => {
  const project = Project.create(canned()).write({
    'junit.xml': junit({ [`old ${MASKED}`]: 'passed' }),
    '../policy.yml': `command: bash ../test.sh
checks: { lint: "LINT_TOKEN=${PASSWORD} true" }
probes: [{ command: "printf '%0112d%s' 0 $OTHER_TOKEN" }]`,
    '../test.sh': SUITE['test.sh'],
  });
  const options = { env: { ...ENV, API_KEY: KEY, MADE_TOKEN: MASKED, OTHER_TOKEN: CAPTURED } };
  const run = await project.json(['run', '--policy', '../policy.yml', '--task', `use ${KEY}`], options);
  expect([run.codes, leaksIn(project)]).toEqual([[], []]);
  expect(run.stdout + run.stderr).not.toMatch(ANY_SECRET);
  expect(project.read('.receipt/previous/junit.xml')).toContain('old ***');
  expect(project.receipt.probes[0].content.opening).toMatch(/0\*\*\*$/);
  for (const folder of [[], ['.receipt']])
    expect((await project.verify('--policy', '../policy.yml', ...folder)).codes).toEqual([]);
});

test('a key that is only written into a tracked file stays a secret, in an error too', async () => {
  const project = Project.create(canned()).write({ 'outcomes.xml': junit({ [MASKED]: 'failed' }) });
  const options = { env: { API_TOKEN: MASKED } };
  const { stderr } = await project.cli(['run'], options);
  const refusal = await project.json(['run', '--timeout', MASKED], options);
  expect(stderr).toContain('shop::***');
  expect(refusal.error).toContain('"***"');
  expect(stderr + refusal.stderr).not.toMatch(ANY_SECRET);
});

test('what `setup` prints is hidden too, and its masks reach the runner', async () => {
  const hub = await Hub.create({ base: canned('setup: echo "::add-mask::$MADE"; echo "got $MADE $API_KEY"') });
  const { stdout, commands } = await hub.start({ claim: false }, { env: { ...ENV, API_KEY: KEY }, built: true });
  expect(commands).toContainEqual({ name: 'add-mask', message: MASKED });
  expect(stdout).toContain('got *** ***');
  expect(stdout.replaceAll(`\n::add-mask::${MASKED}\n`, '')).not.toMatch(ANY_SECRET);
});
