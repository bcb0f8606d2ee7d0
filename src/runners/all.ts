import { posix } from 'node:path';
import { ava } from './known/ava.ts';
import { bun } from './known/bun.ts';
import { cargo, nextest } from './known/cargo.ts';
import { ctest } from './known/ctest.ts';
import { deno } from './known/deno.ts';
import { dotnet } from './known/dotnet.ts';
import { go, gotestsum } from './known/go.ts';
import { android, gradle } from './known/gradle.ts';
import { jest } from './known/jest.ts';
import { maven } from './known/maven.ts';
import { minitest } from './known/minitest.ts';
import { mocha } from './known/mocha.ts';
import { nodeTest } from './known/node-test.ts';
import { pest, phpunit } from './known/phpunit.ts';
import { playwright } from './known/playwright.ts';
import { pytest } from './known/pytest.ts';
import { rspec } from './known/rspec.ts';
import { tap } from './known/tap.ts';
import { tape } from './known/tape.ts';
import { django, unittest } from './known/unittest.ts';
import { vitest } from './known/vitest.ts';
import type { Runner } from './runner.ts';

/** In the order in which they are looked for. JavaScript and Python come last, as many other projects have a test or two in them. */
export const RUNNERS: Runner[] = [
  go,
  gotestsum,
  nextest,
  cargo,
  maven,
  android,
  gradle,
  dotnet,
  rspec,
  minitest,
  pest,
  phpunit,
  ctest,
  deno,
  vitest,
  jest,
  mocha,
  ava,
  tap,
  tape,
  bun,
  nodeTest,
  playwright,
  django,
  unittest,
  pytest,
];

const LOCKFILES = new Map(RUNNERS.flatMap(({ toolchain }) => Object.entries(toolchain.lockfiles ?? {})));

/** Globs for the files whose change calls for a new install. */
export const INSTALLED_FROM = [...new Set(RUNNERS.flatMap(({ toolchain }) => toolchain.installedFrom ?? []))].map(
  (glob) => `**/${glob}`,
);

/** If this is a lockfile, the command that installs from it without rewriting it. */
export function frozenInstallFor(path: string): string | undefined {
  return LOCKFILES.get(posix.basename(path));
}
