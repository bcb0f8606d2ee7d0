import { expect, test } from 'vitest';
import { parsePolicy } from '../../src/policy/file.ts';
import { pathMatcher } from '../../src/text/glob.ts';

const parse = (text) => parsePolicy(Buffer.from(text), 'receipt.yml');
const SAMPLE =
  'command: |\n  echo "größe 日本"\n  npm test\nreport: [a.xml, out/*.xml]\ntimeout: 1h30m\nrules: {claim-missing: off}\n';

test('an empty policy, or one with empty keys, is the defaults', () => {
  expect(parse('# nothing yet\n')).toMatchObject({
    report: ['junit.xml'],
    directory: '.',
    timeout: 3_600_000,
  });
  expect(parse('ignore:\n  # - coverage\n')).toEqual(parse(''));
});

test.each([
  ['a byte order mark', Buffer.from(`\ufeff${SAMPLE}`)],
  ['CRLF', Buffer.from(SAMPLE.replaceAll('\n', '\r\n'))],
  ['no-break spaces', Buffer.from(SAMPLE.replaceAll(' ', '\u00a0'))],
  ['UTF-16', Buffer.from(`\ufeff${SAMPLE}`, 'utf16le')],
  ['big-endian UTF-16', Buffer.from(`\ufeff${SAMPLE}`, 'utf16le').swap16()],
  ['Windows paths', Buffer.from(SAMPLE.replace('out/*', '.\\out\\*'))],
])('a policy with %s reads as a clean one', (_, bytes) => {
  expect(parsePolicy(bytes, 'receipt.yml')).toEqual(parse(SAMPLE));
  expect(parse(SAMPLE)).toMatchObject({
    timeout: 5_400_000,
    report: ['a.xml', 'out/*.xml'],
    rules: { 'claim-missing': 'off' },
  });
});

test.each([
  ['```yaml\ncommand: x\n```', 'receipt.yml starts with a Markdown fence'],
  ['command: x\nreprot: a.xml', 'receipt.yml:2: unknown key "reprot". Did you mean "report"?'],
  ['rules:\n  claim-mising: off', 'receipt.yml:2: unknown key "claim-mising". Did you mean "claim-missing"?'],
  ['artifacts:\n  - path: a.gif\n    movin: true', 'receipt.yml:3: unknown key "movin". Did you mean "moving"?'],
  ['mutation:\n  budgt: 1m', 'receipt.yml:2: unknown key "budgt". Did you mean "budget"?'],
  ['probes:\n  - command: x\n    withn: 1m', 'receipt.yml:3: unknown key "withn". Did you mean "within"?'],
  [
    'rules:\n  tests-failed: warning',
    'receipt.yml:2: rules.tests-failed is "warning": this finding is always an error',
  ],
  ['\ntimeout: 60', 'receipt.yml:2: timeout is 60: expected a length of time with its unit'],
  ['command: true', 'command is true: expected text; put it in quotes'],
  ['retries: yes', 'retries is "yes": expected true or false'],
  ['command: [npm, test]', 'command: expected one piece of text'],
  ['artifacts:\n  path: a.gif', 'artifacts: expected a list'],
  ['budget: 2m', '"budget" belongs under "mutation"'],
  ['rules:\ntests-removed: off', '"tests-removed" belongs under "rules"'],
  ['enforce: false', 'unknown key "enforce". The keys here are command, report,'],
  ['ignore:\n  - !keep', 'single quotes'],
  ['exempt: [dependabot[bot]]', 'single quotes'],
  ['agents: [@acme]', 'single quotes'],
  ['command: echo a: b', 'single quotes'],
  ['mask: "port \\d+"', 'single quotes'],
  ['directory: ../other', 'expected a folder inside the repository'],
  ['name: a/b', 'expected letters'],
  ['ignore:\n  - ok\n  - 7', 'receipt.yml:3: ignore is 7'],
  ['report: "*a*a*a*a*a*b"', 'past the limit of 3'],
  ['probes: [{contains: x}]', 'expected either "url" or "command"'],
  ['probes: [{url: "file:///etc/hosts"}]', 'expected an http or https URL'],
  ['command: a\ncommand: b', 'receipt.yml:2: this is not valid YAML'],
  ['docs: *.md', 'in quotes'],
  ['- command', 'the policy: expected keys with values'],
  [Buffer.from('command: echo café', 'latin1'), 'Save it as UTF-8'],
  [Buffer.from('command: x', 'utf16le'), 'Save it as UTF-8'],
])('%j is refused with its cause', (text, message) => {
  expect(() => parse(text)).toThrow(message);
});

test("a policy may name a test whose id has Unicode's replacement character", () => {
  expect(parse('volatile: decodes \ufffd*').volatile).toEqual(['decodes \ufffd*']);
});

test('a glob that would backtrack for ever is simply answered', () => {
  const matches = pathMatcher(parse(`ignore: ["${'*a'.repeat(30)}b", "${'**/a/'.repeat(30)}b"]`).ignore);
  expect(['a'.repeat(250), `${'a/'.repeat(250)}c`, `${'a/'.repeat(250)}b`].map(matches)).toEqual([false, false, true]);
});
