import type { Project } from '../project.ts';
import type { Runner } from '../runner.ts';
import { LONGEST_LIST } from '../suite.ts';
import { JAVA_SOURCE, java, methodsByClass } from '../toolchains/java.ts';

const VARIABLE = 'RECEIPT_CHECK_GRADLE';
const SCRIPT_PATH = '.receipt-check.gradle';

/** Gradle takes no flags from the environment, so this script does. It never changes, and so is compiled only once. */
const SCRIPT = `def words = (System.getenv('${VARIABLE}') ?: '').tokenize()
gradle.allprojects { project ->
    project.tasks.withType(Test).configureEach { task ->
        task.outputs.upToDateWhen { false }
        task.outputs.cacheIf { false }
        if (words.contains('--fail-fast')) task.failFast = true
        task.filter.failOnNoMatchingTests = false
        (words - '--fail-fast').each { task.filter.includeTestsMatching(it) }
    }
}
`;

const program = (project: Project): string => (project.has('gradlew') ? './gradlew' : 'gradle');

export const gradle: Runner = {
  name: 'gradle',
  toolchain: java,
  starts: /gradlew?(?!.{0,500} -x test| .{0,500}\bpublish)(?= (?:.{0,500}[ :])?(?:test|check|build)(?!\S))/,
  isUsedBy: (project) => project.has('{build,settings}.gradle{,.kts}'),
  usual: (project) => `${program(project)} cleanTest test`,
  // Gradle 9.3.0 starts a name that it has shortened with `__`.
  report: '**/build/test-results/*/*TEST-*.xml',
  flags: '--continue --no-build-cache',
  // A scan would be published from each author's machine.
  drops: / --(?:build-cache|scan|refresh-dependencies)(?!\S)/g,
  leaves: ['build/', '.gradle/'],
  deselectingFlags: /-x test/,
  // Many tasks that run no test end in `Test` too, such as `cleanTest` and `checkstyleTest`.
  cacheHit:
    /^> Task ((?::[\w.-]+)*:(?:test|(?:test|int|functional|unit|jvm)\w{0,100}Test)) (?:FROM-CACHE|UP-TO-DATE)/gm,
  stop: { flag: '--fail-fast', variable: VARIABLE },
  selects: {
    files: JAVA_SOURCE,
    async only(tests, suite) {
      const patterns = [...((await methodsByClass(tests, suite)) ?? [])]
        .flatMap(([name, methods]) => [...methods].map((method) => `*${name}*${method && `.${method}*`}`))
        .join(' ');
      return patterns && patterns.length <= LONGEST_LIST ? { env: { [VARIABLE]: patterns } } : undefined;
    },
  },
  async uncached(suite) {
    const candidates = ['settings.gradle', 'settings.gradle.kts', 'build.gradle', 'build.gradle.kts'];
    const entry = candidates.map((name) => suite.folder + name).find((path) => suite.modes.has(path));
    if (!entry) return {};
    const applies = entry.endsWith('.kts') ? `apply(from = "${SCRIPT_PATH}")\n` : `apply from: '${SCRIPT_PATH}'\n`;
    return { files: [await suite.append(entry, applies), await suite.append(suite.folder + SCRIPT_PATH, SCRIPT)] };
  },
};

export const android: Runner = {
  ...gradle,
  name: 'android',
  starts: /gradlew?(?= .{0,500}\btest\w{0,100}UnitTest\b)/,
  isUsedBy: (project) =>
    project.has('{build,settings}.gradle{,.kts}') && project.has('**/src/main/AndroidManifest.xml'),
  // Plain `test` runs every test once for each build variant.
  usual: (project) => `${program(project)} testDebugUnitTest`,
};
