import type { Selects } from '../runner.ts';
import { LONGEST_LIST } from '../suite.ts';
import { JAVA_SOURCE, methodsByClass } from '../toolchains/java.ts';

const MAY_FIND_NONE = [
  'failIfNoTests',
  'surefire.failIfNoSpecifiedTests',
  'failsafe.failIfNoSpecifiedTests',
  'it.failIfNoSpecifiedTests',
];

/** Surefire and Failsafe read system properties, which every version of Maven takes from MAVEN_OPTS. */
export const byProperties: Selects = {
  files: JAVA_SOURCE,
  async only(tests, suite) {
    const classes = await methodsByClass(tests, suite);
    if (!classes) return undefined;
    // The stars take in nested classes, and the cases of a parameterised test.
    const patterns = [...classes].map(([name, methods]) =>
      methods.has('') ? `${name}*` : `${name}*#${[...methods].join('*+')}*`,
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
