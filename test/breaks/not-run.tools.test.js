import { expect, test } from 'vitest';
import { POLICY, Project } from '../support/project.js';

const goTest = (name, call) => `import "testing"\nfunc ${name}(t *testing.T) { ${call} }\n`;

test('new tests that the command leaves out are named, and are not hollow', async () => {
  const project = Project.create({
    [POLICY]: 'command: go test -json ./cart > report.json\nreport: report.json\nrules: {tests-hollow: error}',
    '.gitignore': 'report.json\n',
    'go.mod': 'module shop\n\ngo 1.19\n',
    'cart/cart_test.go': `package cart\n${goTest('TestCart', '')}`,
  }).branch({
    'till/till.go': 'package till\nfunc change(paid, due int) int { return paid - due }\n',
    'till/till_test.go': `package till\n${goTest('TestChange', 'if change(5, 3) != 2 { t.Fail() }')}`,
  });
  expect(await project.run('--base', 'main', '--mutate')).toMatchObject({
    code: 0,
    findings: [{ code: 'code-untested', facts: { 'not run here': expect.stringContaining('till/till_test.go') } }],
  });
});
