/** The rule behind `ci-weakened`. */
import { posix } from 'node:path';
import { without } from '../results/lists.ts';
import { RUNNERS } from '../runners/all.ts';
import type { TestCommand } from './commands.ts';
import { deselections, LENIENT_FLAG, NOT_TESTS } from './deselection.ts';
import type { Setting } from './settings.ts';
import { type CiPattern, quote, type Suspect } from './sighting.ts';

export interface Config {
  path: string;
  settings: Setting[];
  commands: TestCommand[];
}

interface Keyed extends Suspect<CiPattern> {
  key: string;
}

const THRESHOLD_KEY =
  /(?:^|\/)(?:fail[_-]under|(?:coverageThreshold|thresholds)\/.{0,500}|(?:(?:nyc|c8|coverage)\/)?(?:lines|branches|functions|statements)|coverage\/status\/.{0,500}target)\/$/;
const THRESHOLD_FLAG =
  /--(?:(?:cov-)?fail-under(?:-lines)?|lines|branches|functions|statements|test-coverage-\w+)[= ]([\d.]+)/g;

function suspect(pattern: CiPattern, file: string, line: number, seen: string): Suspect<CiPattern> {
  return { pattern, file, line, seen };
}

export function weakenedCi(before: readonly Config[], after: readonly Config[]): Suspect<CiPattern>[] {
  const added = without(
    after.flatMap((config) => leniencies(config, before)),
    before.flatMap((config) => leniencies(config, before)),
    ({ key }) => key,
  );
  return [
    ...added.map(({ key: _, ...rest }) => rest),
    ...before.flatMap((old) => [...lowered(old, after), ...lostStep(old, before, after)]),
  ];
}

/** A new step or script that is lenient from the start takes nothing away, so it is passed over. */
function leniencies({ path, settings, commands }: Config, before: readonly Config[]): Keyed[] {
  const at = (pattern: CiPattern, line: number, key: string, seen: string): Keyed => ({
    ...suspect(pattern, path, line, seen),
    key,
  });
  const old = before.find((config) => config.path === path);
  const isEdited = ({ setting, words }: TestCommand) =>
    RUNNERS.some(({ flagsKey }) => flagsKey === setting.name) ||
    (old?.commands.some(
      (each) =>
        each.setting.key === setting.key || (commands.length <= old.commands.length && each.words[0] === words[0]),
    ) ??
      false);
  const inCommands = commands.filter(isEdited).flatMap(({ setting, words, line, excuse }) => {
    const command = quote(words.join(' '));
    const around = settings.filter(({ key, name }) => setting.key.startsWith(key.slice(0, -name.length - 1)));
    const allowed = around.find(
      ({ name, value }) =>
        /^(?:continue-on-error|continueOnError|allow_failure|ignore_outcome)$/.test(name) &&
        /^true$|^\$\{\{ *true *\}\}$/i.test(value),
    );
    const off = around.find(({ name, value }) => name === 'if' && /^(?:\$\{\{ *)?false\b(?! *\|\|)/.test(value));
    return [
      ...(excuse ? [at('failure-ignored', line, excuse, `${command} may now fail: ${quote(excuse)}`)] : []),
      ...(allowed
        ? [at('failure-ignored', allowed.line, allowed.name, `${command} may now fail: ${allowed.name}`)]
        : []),
      ...(off ? [at('test-step-lost', off.line, 'if', `${command} is switched off: if: ${quote(off.value)}`)] : []),
      ...words
        .filter((word) => LENIENT_FLAG.test(word))
        .map((flag) => at('failure-ignored', line, flag, `The tests now run with ${quote(flag)}`)),
      ...deselections(words).map((flag) => at('tests-deselected', line, flag, `The tests now run with ${quote(flag)}`)),
    ];
  });
  const inSettings = settings
    .filter(
      ({ key, value }) =>
        RUNNERS.some(({ deselectingKeys }) => deselectingKeys?.test(`${posix.basename(path)}/${key}`)) &&
        !NOT_TESTS.test(value),
    )
    .map(({ name, value, line }) => at('tests-deselected', line, value, `${name} now has ${quote(value)}`));
  return [...inCommands, ...inSettings];
}

function thresholdsOf({ path, settings }: Config) {
  return settings.flatMap(({ key, name, value, line }) => {
    const flags = [...value.matchAll(THRESHOLD_FLAG)].map(([flag, number]) => ({
      name: flag.split(/[= ]/, 1).join(),
      value: Number(number),
    }));
    const own = THRESHOLD_KEY.test(key) ? [{ name, value: Number.parseFloat(value) }] : [];
    return [...own, ...flags].filter((each) => each.value >= 0).map((each) => ({ ...each, path, line }));
  });
}

function lowered(old: Config, after: readonly Config[]): Suspect<CiPattern>[] {
  const [was, is] = [thresholdsOf(old), after.flatMap(thresholdsOf)];
  const keyOf = ({ name, value }: { name: string; value: number }) => `${name} ${value}`;
  const gained = without(is, was, keyOf);
  return without(was, is, keyOf).flatMap(({ name, value }) => {
    const now = gained.find((each) => each.name === name);
    const lowering = (file: string, line: number, seen: string) => [suspect('threshold-lowered', file, line, seen)];
    if (now) return now.value < value ? lowering(now.path, now.line, `${name} went from ${value} to ${now.value}`) : [];
    const isRemoved = is.length === 0 && value > 0 && after.some(({ path }) => path === old.path);
    return isRemoved ? lowering(old.path, 1, `${name} was ${value}, and is gone`) : [];
  });
}

/** A workflow, or the `test` script, ran tests. Now it runs none, and no other file has taken them over. */
function lostStep(old: Config, before: readonly Config[], after: readonly Config[]): Suspect<CiPattern>[] {
  const now = after.find(({ path }) => path === old.path);
  const script = now?.settings.find(({ key }) => key === 'scripts/test/');
  const wasScript = old.commands.find(({ setting }) => setting.key === 'scripts/test/');
  if (wasScript && script && /^(?:true|:|exit 0|echo\b[^&;|]*(?:(?:&&|;) *exit 0)?)?$/.test(script.value.trim()))
    return [
      suspect('test-step-lost', old.path, script.line, `The test script is now ${quote(script.value) || 'empty'}`),
    ];

  const [lost] = old.commands;
  if (!lost || !/\.ya?ml$/.test(old.path) || now?.commands.length || /release|publish|deploy/.test(old.path)) return [];
  // A workflow for something else may run the tests in passing, and deleting it takes nothing away.
  if (!now && !/test|\bci\b/.test(posix.basename(old.path))) return [];
  const count = (configs: readonly Config[]) =>
    configs.flatMap(({ path, commands }) => (path === old.path ? [] : commands)).length;
  // Any new step may run the tests in a way that we do not know.
  const stepsOf = (configs: readonly Config[]) =>
    configs.flatMap(({ settings }) =>
      settings.filter(
        ({ name, value }) => /^(?:run|uses|script)$/.test(name) && !/^(?:echo\b.*|true|exit 0)$/.test(value.trim()),
      ),
    );
  const newSteps = without(stepsOf(after), stepsOf(before), ({ value }) => value.replace(/@.*/, '')).filter(
    ({ value }) => !lost.setting.value.includes(value.trim()),
  );
  if (count(after) > count(before) || newSteps.length > 0) return [];
  return [suspect('test-step-lost', old.path, 1, `It no longer runs ${quote(lost.words.join(' '))}`)];
}
