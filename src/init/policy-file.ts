import { stringify } from 'yaml';
import { USUALLY_EXEMPT } from '../policy/policy.ts';
import type { InitRequest } from './plan.ts';
import type { Recipe } from './recipe.ts';
import type { Tools } from './tools.ts';

const yaml = (value: object): string => stringify(value, { lineWidth: 0 });

export function renderPolicy(
  recipe: Recipe,
  { setup, setupInputs }: Tools,
  { action, strict, agents }: InitRequest,
): string {
  const { command, reports } = recipe;
  const report = reports.length > 1 ? reports : reports.join();
  const directory = recipe.directory === '.' ? undefined : recipe.directory;
  const schemaUrl = action && `https://raw.githubusercontent.com/${action.replace('@', '/')}/policy.schema.json`;
  const strictRules = { 'expectation-changed': 'error', 'tests-not-compared': 'error', 'gate-changed': 'error' };
  const rules = { 'tests-hollow': 'error', 'tests-weakened': 'error', ...(strict && strictRules) };
  return [
    `${schemaUrl ? `# yaml-language-server: $schema=${schemaUrl}\n` : ''}# Authors and CI both run this command.\n${yaml({ command, report, directory })}`,
    setup && `# Runs after each switch of commit, as when the tests are compared with the base.\n${yaml({ setup })}`,
    setup &&
      setupInputs &&
      `# It is spared where none of these differs. Take this out if it ever builds your own code.\n${yaml({ 'setup-inputs': setupInputs })}`,
    `# Only agents' PRs need a claim; \`everyone\` asks it of people too. Everything else is checked for all.\n${yaml({ 'claims-from': 'agents' })}`,
    `# Authors who never need a claim. This is the whole list, so add to it and keep these.\n${yaml({ exempt: USUALLY_EXEMPT })}`,
    strict &&
      `# For merging without a person: only a maintainer's review lets a bent test or an edited gate through.\n${yaml({ 'accept-from': 'maintainer' })}`,
    `# Findings that only warn by default, and block here.\n${yaml({ rules })}`,
    agents &&
      `mutation:\n  # \`run --base\` and the stop hook break the changed code too, as CI does, to see whether the tests notice.\n  # They do so only where bubblewrap confines the broken code, or RECEIPT_CHECK_DISPOSABLE=1 says that the machine is thrown away.\n  local: true\n`,
  ]
    .filter(Boolean)
    .join('\n');
}

export function renderIgnore(ignore: readonly string[]): string {
  return `# Git tracks these, and the tests write to them. A change in them does not fail a run.\n${yaml({ ignore })}`;
}
