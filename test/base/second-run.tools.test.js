import { expect, test } from 'vitest';
import { POLICY, Project } from '../support/project.js';

const tests = (times) => `package shop

import ("os"; "strings"; "testing")

func TestTotal(t *testing.T) { if Total() * ${times} != ${times} { t.Fail() } }

func TestHasExample(t *testing.T) {
	text, _ := os.ReadFile("tax/example_test.go")
	if !strings.Contains(string(text), "func ExampleRate(") { t.Fail() }
}
`;

test('an old test that fails only for want of the other files is not held against the PR', async () => {
  const project = Project.create({
    [POLICY]: 'command: go test -json ./... | tee report.jsonl\nreport: report.jsonl\n',
    '.gitignore': 'report.jsonl\n',
    'go.mod': 'module shop\n\ngo 1.19\n',
    'shop.go': 'package shop\n\nfunc Total() int { return 1 }\n',
    'shop_test.go': tests(1),
    'tax/tax.go': 'package tax\n\nfunc Rate() int { return 20 }\n',
    'tax/example_test.go': 'package tax\n\nfunc ExampleRate() {\n\tRate()\n\t// Output:\n}\n',
  }).branch({ 'shop.go': 'package shop\n\nfunc Total() int { return 2 - 1 }\n', 'shop_test.go': tests(2) });
  expect(await project.run('--base', 'main')).toMatchObject({
    codes: [],
    stderr: expect.stringContaining('again, to confirm a failure'),
  });
});
