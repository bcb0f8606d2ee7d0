// Edits to a table of cases, in a test whose old version does not load.
import { expect, test } from 'vitest';
import { editReader } from '../../src/base/test-code/edits.ts';
import { readBothSides } from '../../src/base/test-code/find.ts';
import { SAME_API } from '../../src/changes/api.ts';
import { parseFiles } from '../../src/changes/read.ts';

const LANGUAGES = {
  Go: {
    path: 'tax_test.go',
    id: 'shop::TestTax',
    row: ([net, tax]) => `{${net}, ${tax}}`,
    file: (name, rows, tail) => `package shop
func TestTax(t *testing.T) {
	${name} := []struct{ net, tax int }{${rows}}${tail}
	for _, row := range ${name} { if Tax(row.net) != row.tax { t.Fail() } }
}`,
  },
  Python: {
    path: 'test_tax.py',
    id: 'test_tax::test_tax',
    row: ([net, tax]) => `(${net}, ${tax})`,
    file: (name, rows, tail) =>
      `def test_tax():\n    ${name} = [${rows}]${tail}\n    for net, due in ${name}:\n        assert tax(net) == due\n`,
  },
};
const [A, B, C] = [
  [10, 2],
  [20, 4],
  [30, 6],
];

async function editOf(language, rows, { name = 'cases', tail = '' } = {}) {
  const { path, id, row, file } = LANGUAGES[language];
  const [before, after] = [file(name, [A, B].map(row), ''), file(name, rows.map(row), tail)].map((text) =>
    Buffer.from(text),
  );
  const files = await parseFiles([{ path, before, after, isTest: true }]);
  return editReader(readBothSides(files, [id]), SAME_API)(id, id);
}

test.each(Object.keys(LANGUAGES))('in %s, a table loses no check by gaining a row', async (language) => {
  for (const rows of [
    [A, B, C],
    [C, A, C, B],
  ])
    expect((await editOf(language, rows)).kind).toBe('set-up');
});

test.each(Object.keys(LANGUAGES))('in %s, a row that is bent or gone is named', async (language) => {
  for (const rows of [[A, [20, 5]], [A, C], [A]])
    expect((await editOf(language, rows)).lostRow.text).toBe(LANGUAGES[language].row(B));
});

test.each(Object.keys(LANGUAGES))(
  'in %s, a table that is cut short, or a longer expected list, is an edit',
  async (language) => {
    expect((await editOf(language, [A, B, C], { tail: '[:1]' })).kind).toBe('checks');
    expect((await editOf(language, [A, B, C], { name: 'expected' })).kind).toBe('checks');
  },
);
