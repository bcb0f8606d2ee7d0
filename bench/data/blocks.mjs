// Projects in which a PR changes every block. Each has a runner of a few lines, which really runs the code.
export const range = (length, each) => Array.from({ length }, (_, index) => each(index));

/** A function's body is one block, and each of these branches is another. */
export const BRANCHES = 9;

/** The PR turns `isBranched` on. Each function has one test, which takes every branch. */
export const javascript = (functions, isBranched) => ({
  'src/prices.cjs': `${range(functions, (n) => {
    const branches = range(
      isBranched ? BRANCHES : 0,
      (kind) => `  if (kind === ${kind}) {\n    return price + ${n} * ${kind};\n  }\n`,
    );
    return `function price${n}(price, kind) {\n${branches.join('')}  return price + ${n} * kind;\n}\n`;
  }).join('\n')}\nmodule.exports = [${range(functions, (n) => `price${n}`)}];\n`,
  'test/prices.test.cjs': `const cases = require('../src/prices.cjs').map((price, n) => {
  const passes = [${range(BRANCHES + 1, (kind) => kind)}].every((kind) => price(1, kind) === 1 + n * kind);
  return '<testcase classname="prices" name="price' + n + '">' + (passes ? '' : '<failure/>') + '</testcase>';
});
require('node:fs').writeFileSync('junit.xml', '<testsuite>' + cases.join('') + '</testsuite>');
`,
});

const TESTS_IN_FILE = 100;

/** Python's probes log every single test, so its log is the largest. The runner names the test as pytest does. */
export const python = (functions, tests, isBranched) => ({
  ...Object.fromEntries([
    ...range(functions, (n) => {
      const branches = range(
        isBranched ? BRANCHES : 0,
        (kind) => `    if kind == ${kind}:\n        return amount + ${n} * ${kind}\n`,
      );
      return [`shop/price${n}.py`, `def price(amount, kind):\n${branches.join('')}    return amount + ${n} * kind\n`];
    }),
    ...range(tests / TESTS_IN_FILE, (n) => [
      `tests/test_orders${n}.py`,
      `def test_orders():\n    assert price(1, 0) == 1\n`,
    ]),
  ]),
  ...(isBranched && {
    'tests/test_orders0.py': 'def test_orders():\n    assert price(1, 0) == 1\n    assert price(2, 0) == 2\n',
  }),
  'run.py': `import importlib, os
prices = [importlib.import_module(f"shop.price{n}").price for n in range(${functions})]
with open("junit.xml", "w") as report:
    report.write("<testsuite>")
    for test in range(${tests}):
        file, n, kind = f"test_orders{test // ${TESTS_IN_FILE}}", test % ${functions}, test // ${functions} % ${BRANCHES + 1}
        os.environ["PYTEST_CURRENT_TEST"] = f"tests/{file}.py::test_order_{test} (call)"
        failure = "" if prices[n](1, kind) == 1 + n * kind else "<failure/>"
        report.write(f'<testcase classname="tests.{file}" name="test_order_{test}">{failure}</testcase>')
    report.write("</testsuite>")
`,
});
