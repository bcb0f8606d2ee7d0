import { expect, test } from 'vitest';
import { POLICY, Project } from '../support/project.js';

const testOf = (name) => `package ${name}\n\nimport "testing"\n\nfunc TestSums(t *testing.T) {}\n`;

test.each([
  ['go test -json ./... | tee report.out', 'shop/'],
  ['gotestsum --junitfile report.out -- ./...', ''],
])("Go's cache may answer only for a package that the PR does not touch, under %s", async (command, prefix) => {
  const project = Project.create({
    [POLICY]: `command: ${command}\nreport: report.out`,
    '.gitignore': 'report.out\n',
    'go.mod': 'module shop\n\ngo 1.19\n',
    'cart/cart_test.go': testOf('cart'),
    'tax/tax_test.go': testOf('tax'),
  }).branch({ 'cart/prices.txt': '5\n' });
  await project.run();
  const { findings } = await project.run('--base', 'main');
  expect(findings).toMatchObject([{ code: 'report-replayed', items: [`${prefix}cart came from the cache`] }]);
  expect(project.receipt.reports.reusedTasks).toEqual([`${prefix}tax`]);
});
