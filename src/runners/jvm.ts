import { REPEATING } from './known/gradle.ts';
import { byProperties } from './known/maven.ts';
import type { Project } from './project.ts';
import type { Ecosystem } from './runner.ts';

const gradle = (project: Project): string => (project.has('gradlew') ? './gradlew' : 'gradle');
const GRADLE = {
  ...REPEATING,
  report: '**/build/test-results/*/TEST-*.xml',
  flags: '--continue --no-build-cache',
  drops: / --build-cache(?!\S)/g,
  leaves: ['build/', '.gradle/'],
};

export const jvm: Ecosystem = {
  runners: [
    {
      name: 'maven',
      starts:
        /mvnw?(?!.{0,500} -D(?:skipTests|maven\.test\.skip)| .{0,500}\bdeploy\b)(?= (?:.{0,500} )?(?:test|verify|package|install)(?!\S))/,
      isUsedBy: (project) => project.has('pom.xml'),
      usual: (project) => `${project.has('mvnw') ? './mvnw' : 'mvn'} --batch-mode --fail-at-end test`,
      report: '**/target/{surefire,failsafe}-reports/TEST-*.xml',
      leaves: ['target/'],
      stop: { flag: '-Dsurefire.skipAfterFailureCount=1', variable: 'MAVEN_OPTS' },
      selects: byProperties,
    },
    {
      ...GRADLE,
      name: 'android',
      starts: /gradlew?(?= .{0,500}\btest\w{0,100}UnitTest\b)/,
      isUsedBy: (project) =>
        project.has('{build,settings}.gradle{,.kts}') && project.has('**/src/main/AndroidManifest.xml'),
      // Plain `test` runs every test once for each build variant.
      usual: (project) => `${gradle(project)} testDebugUnitTest`,
    },
    {
      ...GRADLE,
      name: 'gradle',
      starts: /gradlew?(?!.{0,500} -x test| .{0,500}\bpublish)(?= (?:.{0,500}[ :])?(?:test|check|build)(?!\S))/,
      isUsedBy: (project) => project.has('{build,settings}.gradle{,.kts}'),
      usual: (project) => `${gradle(project)} cleanTest test`,
    },
  ],
  tests: { files: ['**/src/test/**/*.{java,kt}'], declaration: /^[ \t]*@Test\b/gm },
  toolchain: (_, { name }) => ({
    steps: [
      {
        uses: 'actions/setup-java@v5',
        with: { distribution: 'temurin', 'java-version': '21', cache: name === 'maven' ? name : 'gradle' },
      },
    ],
    leaves: [],
  }),
};
