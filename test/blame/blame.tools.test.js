import { expect, test } from 'vitest';
import { POLICY, Project } from '../support/project.js';

test('Go tests that did not compile at the base either are not taken for a stale build', async () => {
  const source = (total) => `package shop\n\nfunc Total() int { return ${total} }\n`;
  const project = Project.create({
    [POLICY]: 'command: go test -json ./... | tee report.jsonl\nreport: report.jsonl\n',
    '.gitignore': 'report.jsonl\n',
    'go.mod': 'module shop\n\ngo 1.19\n',
    'shop.go': source(1),
    'shop_test.go': 'package shop\n\nimport "testing"\n\nfunc TestSum(t *testing.T) { t.Log(Sum()) }\n',
  }).branch({ 'shop.go': source(2) });
  const { findings } = await project.run('--base', 'main');
  expect(findings).toContainEqual(expect.objectContaining({ message: '1 test failed here, and at the base too.' }));
});
