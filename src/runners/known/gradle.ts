import type { Runner } from '../runner.ts';
import { LONGEST_LIST } from '../suite.ts';
import { JAVA_SOURCE, methodsByClass } from '../toolchains/java.ts';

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

export const REPEATING: Pick<Runner, 'stop' | 'selects' | 'uncached'> = {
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
