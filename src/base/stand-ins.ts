/** Runners write a failed row for a hook that throws or a file that does not load. Such a row is no test. */
import { allIds, type Results } from '../results/results.ts';
import { SUITE_ERROR } from '../results/test-id.ts';
import { FILE_CASE, splitId } from './id-parts.ts';

const HOOK_NAMES = [
  // Surefire and Bats leave the name empty. The rest are JUnit's and Gradle's.
  /^(?:|initializationError|executionError|classMethod|failed to execute tests)$/,
  // gotestsum, go-junit-report and Ginkgo
  /^(?:TestMain|\[(?:build|setup) failed\])$|^\[(?:Synchronized|Report)?(?:Before|After)Suite\]/,
  // Mocha, Cypress, WebdriverIO and Jasmine
  /"(?:before|after) (?:all|each)" hook|^Uncaught error outside test suite$|^An uncaught error was detected outside of a test$/,
  // unittest, PHPUnit and Bats
  /^(?:setUp|tearDown)(?:Class|Module|BeforeClass|AfterClass)(?: \(.*\))?$|^(?:setup|teardown)_(?:file|suite)(?: failed)?$/,
  // jest-junit
  /Test execution failure: could be caused by test hooks/,
];
const HOOK_GROUPS = /^(?: ?Test suite failed to run|unittest\.loader\._FailedTest|vitest unhandled errors)$/;

/**
 * Tells of a failed row whether it stands for a hook, a file or a suite. Some are named after what they stand for,
 * which shows when that has tests in `healthy`.
 */
export function isStandIn(...healthy: Results[]): (id: string) => boolean {
  let groups: Set<string> | undefined;
  return (id) => {
    const { group, name } = splitId(id);
    if (FILE_CASE.test(id) || name === SUITE_ERROR || HOOK_GROUPS.test(group)) return true;
    if (HOOK_NAMES.some((pattern) => pattern.test(name))) return true;
    groups ??= groupsOf(healthy);
    return groups.has(`${id} > `) || (name !== id && groups.has(name));
  };
}

/** Every file, module and class that holds a test, and each of Vitest's `describe` blocks. */
function groupsOf(runs: readonly Results[]): Set<string> {
  const groups = new Set<string>();
  for (const id of runs.flatMap(allIds)) {
    const { group, name } = splitId(id);
    // Jest and CTest give each test its own name as its class.
    if (group === name) continue;
    groups.add(group).add(group.replace(/(?:\.[A-Z]\w*){1,20}$/, ''));
    for (const { index } of id.matchAll(/ > /g)) groups.add(id.slice(0, index + ' > '.length));
  }
  return groups;
}
