import type { Runner, Selects } from '../runner.ts';
import { LONGEST_LIST } from '../suite.ts';
import { JAVA_SOURCE, java, methodsByClass } from '../toolchains/java.ts';

const MAY_FIND_NONE = [
  'failIfNoTests',
  'surefire.failIfNoSpecifiedTests',
  'failsafe.failIfNoSpecifiedTests',
  'it.failIfNoSpecifiedTests',
];

/** Surefire and Failsafe read system properties, which every version of Maven takes from MAVEN_OPTS. */
const byProperties: Selects = {
  files: JAVA_SOURCE,
  async only(tests, suite) {
    const classes = await methodsByClass(tests, suite);
    if (!classes) return undefined;
    // Maven 3.8's own Surefire misreads a list of methods. Any that can run JUnit 5 is new enough.
    const poms = await suite.read([...suite.modes.keys()].filter((path) => /(?:^|\/)pom\.xml$/.test(path)));
    const takesMethods = [...poms.values()].some((text) => /junit-jupiter|spring-boot-starter-parent/.test(text));
    // The stars take in nested classes, and the cases of a parameterised test.
    const patterns = [...classes].map(([name, methods]) =>
      methods.has('') || !takesMethods ? `${name}*` : `${name}*#${[...methods].join('*+')}*`,
    );
    const isForFailsafe = (pattern: string): boolean => /^IT[A-Z]|IT(?:Case)?\*(?:#|$)/.test(pattern);
    const properties = [
      `test=${patterns.filter((pattern) => !isForFailsafe(pattern)).join() || 'NoSuchClass'}`,
      `it.test=${patterns.filter(isForFailsafe).join() || 'NoSuchClass'}`,
      ...MAY_FIND_NONE.map((name) => `${name}=false`),
    ];
    const MAVEN_OPTS = properties.map((property) => `-D${property}`).join(' ');
    return MAVEN_OPTS.length > LONGEST_LIST ? undefined : { env: { MAVEN_OPTS } };
  },
};

export const maven: Runner = {
  name: 'maven',
  toolchain: java,
  starts:
    /mvnw?(?!.{0,500} -D(?:skipTests|maven\.test\.skip)| .{0,500}\bdeploy\b)(?= (?:.{0,500} )?(?:test|verify|package|install)(?!\S))/,
  isUsedBy: (project) => project.has('pom.xml'),
  usual: (project) => `${project.has('mvnw') ? './mvnw' : 'mvn'} --batch-mode --fail-at-end test`,
  report: '**/target/{surefire,failsafe}-reports/TEST-*.xml',
  // These goals only package documents and sources, which every extra run would pay for.
  drops: / (?:javadoc|source):[\w-]+(?!\S)/g,
  leaves: ['target/'],
  stop: { flag: '-Dsurefire.skipAfterFailureCount=1', variable: 'MAVEN_OPTS' },
  selects: byProperties,
  deselectingFlags: /-DskipTests|-Dmaven\.test\.skip/,
  lenientFlags: /-Dmaven\.test\.failure\.ignore.*/,
};
