// Each toolchain is started once for both breaks, with its strict settings.
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { findTargets } from '../../src/changes/functions.ts';
import { parseFiles } from '../../src/changes/read.ts';
import { ROOT, scratch, start } from '../support/process.js';
import { applyBreak, SAMPLES } from './samples.js';

const KINDS = ['nothing', 'constant'];
const forBoth = (text) => KINDS.map((kind) => text.replaceAll('KIND', kind)).join('\n');
const TSC = `"${join(ROOT, 'node_modules/.bin/tsc')}" --strict --noUnusedLocals --noUnusedParameters --noImplicitReturns --allowUnreachableCode false --jsx react --target es2022 --module nodenext --types ""`;
const MODULE = { 'package.json': '{ "type": "module" }' };

/** The broken samples are in nothing/ and constant/. The command prints what `total` returns in each, and more. */
const TOOLCHAINS = {
  'shop.js': {
    files: {
      ...MODULE,
      'main.js': forBoth(`import * as KIND from './KIND/shop.js';
        console.log(KIND.total([1]), KIND.label('a'), await KIND.load(1), [...KIND.count(2)], new KIND.Cart(1).size);`),
    },
    command: 'node main.js',
    prints: "undefined undefined undefined [] undefined\n113 receipt-check [ 'receipt-check' ] [ 113 ] undefined\n",
  },
  'shop.tsx': {
    files: {
      ...MODULE,
      'nothing/rate.ts': 'export const rate = 2;',
      'constant/rate.ts': 'export const rate = 2;',
      'main.js': forBoth(`import * as KIND from './KIND/shop.js'; console.log(KIND.total([1]), await KIND.later(1));`),
    },
    command: `${TSC} nothing/shop.tsx constant/shop.tsx && node main.js`,
    prints: 'undefined undefined\n113 receipt-check\n',
  },
  'shop.py': {
    files: {
      'main.py': forBoth(`from KIND.shop import *
print(total(1, 2), label("a"), double(1), list(count(2)), vars(Cart(1)), total.__doc__)`),
    },
    command: 'python3 -W error main.py',
    prints: 'None None None [] {} Adds.\n113 receipt-check 113 [113] {} Adds.\n',
  },
  'shop.go': {
    files: {
      'go.mod': 'module shop\n\ngo 1.18\n',
      'main.go': `package main\nimport "fmt"\n${forBoth('import KIND "shop/KIND"')}\nfunc main() {\n${forBoth('fmt.Println(KIND.Total(1, 2))')}\n}`,
    },
    command: 'go run .',
    prints: '0 0 <nil>\n113 113 <nil>\n',
  },
  'shop.rs': {
    files: {
      'main.rs': `#![allow(dead_code)]\n${forBoth('#[path = "KIND/shop.rs"] mod KIND;')}\nfn main() { ${forBoth('println!("{}", KIND::total(1, 2));')} }`,
    },
    command: 'rustc --edition 2021 -D warnings main.rs && ./main',
    prints: '0\n113\n',
  },
  'Shop.java': {
    heading: 'package KIND;\n',
    files: Object.fromEntries(
      KINDS.map((kind) => [
        `${kind}/Main.java`,
        `package ${kind}; class Main { public static void main(String[] all) { System.out.println(Shop.total(1, 2)); } }`,
      ]),
    ),
    command: 'javac -Xlint:all -Werror */*.java && java nothing.Main && java constant.Main',
    prints: '0\n113\n',
  },
  'shop.cpp': {
    files: {
      'main.cpp': `#include <cstdio>\n#include <string>\n#include <vector>\n${forBoth('namespace KIND {\n#include "KIND/shop.cpp"\n}')}\nint main() { ${forBoth('printf("%lu\\n", KIND::total(1, 2));')} }`,
    },
    command: 'g++ -std=c++17 -Wall -Wextra -Werror main.cpp && ./a.out',
    prints: '0\n113\n',
  },
};

test.each(Object.entries(TOOLCHAINS))(
  '%s builds and runs with either break',
  async (path, { files, command, prints, heading = '' }) => {
    const cwd = scratch();
    const write = (name, content) => {
      mkdirSync(dirname(join(cwd, name)), { recursive: true });
      writeFileSync(join(cwd, name), content);
    };
    const sample = (kind) => Buffer.from(heading.replace('KIND', kind) + SAMPLES[path]);
    for (const [name, content] of Object.entries(files)) write(name, content);
    for (const kind of KINDS) {
      const { targets } = await findTargets(await parseFiles([{ path, after: sample(kind) }]));
      write(`${kind}/${path}`, applyBreak(sample(kind), targets, kind));
    }
    // The JVM would announce its options, and any warning is to fail the test.
    const env = { JAVA_TOOL_OPTIONS: undefined };
    expect(await start(['sh', '-c', command], { cwd, env })).toEqual({ code: 0, stdout: prints, stderr: '' });
  },
);
