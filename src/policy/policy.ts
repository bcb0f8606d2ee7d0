import * as z from 'zod';
import type { AcceptFrom } from '../findings/acceptance.ts';
import { FINDING_CODES, FINDINGS } from '../findings/codes.ts';
import type { Rules } from '../findings/finding.ts';
import type { Command } from '../text/command-line.ts';
import { budgetSchema, durationSchema } from '../text/duration.ts';
import { errorMessage } from '../text/errors.ts';
import { globSchema, pathPatternSchema, repositoryGlobSchema } from '../text/glob.ts';
import { staysInRepository } from '../text/paths.ts';
import { globList, idList, lineList, nameList } from './lists.ts';
import { artifactSchema, probeSchema } from './readback.ts';
import { TEST_FILES } from './test-files.ts';

export const DEFAULT_POLICY_PATH = '.github/receipt.yml';
export const USUALLY_EXEMPT = ['dependabot[bot]', 'renovate[bot]'];

const level = z.enum(['error', 'warning', 'off']);
const fixedLevel = z.literal('error', { error: 'this finding is always an error; remove the line' });

const rulesSchema: z.ZodType<Rules> = z.strictObject(
  Object.fromEntries(
    FINDING_CODES.map((code) => [code, (FINDINGS[code].level === 'fixed' ? fixedLevel : level).optional()]),
  ),
);

export const commandSchema = z.string().regex(/\S/, 'expected a command');
export const directorySchema = z
  .string()
  .min(1)
  .overwrite((path) => path.replaceAll('\\', '/').replace(/^\.\/(?=.)|(?<=.)\/$/g, ''))
  .refine(staysInRepository, 'expected a folder inside the repository');
const gateNameSchema = z.string().regex(/^[A-Za-z0-9][\w-]{0,63}$/, 'expected letters, digits, "-" and "_" only');

const checkNameSchema = z
  .string()
  .regex(/^[A-Za-z0-9][\w:./ -]{0,63}$/, 'expected a name of up to 64 letters, digits, spaces and "-_:./"');

const regexSchema = z
  .string()
  .min(1)
  .superRefine((pattern, context) => {
    try {
      new RegExp(pattern);
    } catch (error) {
      context.addIssue({
        code: 'custom',
        message: `expected a regular expression (${errorMessage(error)})`,
        input: pattern,
      });
    }
  });
const globs = globList(pathPatternSchema).refine(
  (list) => list.length === 0 || list.some((glob) => !glob.startsWith('!')),
  'a glob with "!" only takes paths out of what the others match, and a list replaces the default; add the paths to take in',
);

const mutationSettingsSchema = z.strictObject({
  budget: budgetSchema
    .optional()
    .describe('The time for all of these runs: by default, two minutes more than the main run. 0s turns them off.'),
  focus: commandSchema.optional().describe('A quicker command, tried first. $RECEIPT_FILES holds the changed files.'),
  skip: globs.default([]).describe('Files whose functions are never broken.'),
  local: z
    .boolean()
    .optional()
    .describe('true also makes these runs in "run --base", and false keeps them out of the stop hook.'),
});

export const policySchema = z.strictObject({
  command: commandSchema.optional().describe('Runs the tests and writes a report. It runs under bash -eo pipefail.'),
  report: globList(globSchema).default(['junit.xml']).describe('Globs for the reports, from "directory".'),
  directory: directorySchema.default('.').describe('Where the command runs, from the repository root.'),
  name: gateNameSchema.optional().describe('Tells several gates in one repository apart.'),
  timeout: durationSchema.prefault('60m').describe('The time limit of each run of the command.'),
  setup: commandSchema.optional().describe('Runs after each switch of commit.'),
  'setup-inputs': globList(repositoryGlobSchema)
    .default([])
    .describe('The files that "setup" reads. If given, it runs only for commits in which one of them differs.'),
  checks: z
    .record(checkNameSchema, commandSchema, {
      error: ({ code }) =>
        code === 'invalid_type' ? 'expected names and commands, as in "lint: npm run lint"' : undefined,
    })
    .default({})
    .describe('Commands that must exit 0, by name. They run once, after the tests.'),
  files: globList(repositoryGlobSchema).default([]).describe('Files whose digests must be in the claim.'),
  ignore: globs.default([]).describe('Paths that do not make the tree dirty.'),
  docs: globs.default(['**/*.md', 'docs/**']).describe('Paths whose changes need no new claim.'),
  volatile: idList.default([]).describe('Tests that differ between machines. * is any text.'),
  mask: lineList(regexSchema).default([]).describe("Regular expressions. What they match is cut out of a test's id."),
  retries: z.boolean().default(false).describe('The runner writes each attempt as a test of its own.'),
  'test-files': globs.default(TEST_FILES).describe('Tests, snapshots, test data and runner configuration.'),
  mutation: mutationSettingsSchema
    .prefault({})
    .describe('Tracing and breaking the changed code, to see whether the tests notice.'),
  'claims-from': z.enum(['everyone', 'agents']).default('everyone').describe('Whose PRs need a claim.'),
  agents: nameList(
    /^(?!.*\/\.|\.)[^^$\\?{}|#]+$/,
    'expected a login or a branch, with * for any text and nothing else special',
  )
    .default([])
    .describe('Logins and branches of agents, besides the built-in ones. * is any text.'),
  exempt: nameList(/^[\w.-]+(?:\[bot\])?$/i, 'expected a whole login, such as renovate[bot]')
    .default(USUALLY_EXEMPT)
    .describe('Authors who need no claim. A list of your own replaces the default.'),
  'accept-from': z
    .enum(['author', 'maintainer'])
    .optional()
    .describe("Who may accept a finding. If unset, the author may, but an agent needs a person's review."),
  rules: rulesSchema.default({}).describe('The level of each finding.'),
  artifacts: z.array(artifactSchema).default([]).describe('Files to read back after the tests.'),
  probes: z.array(probeSchema).default([]).describe('Questions for the outside world, asked after the tests.'),
});

export type Policy = Omit<z.output<typeof policySchema>, 'command' | 'accept-from'> & {
  command?: Command | undefined;
  'accept-from'?: AcceptFrom | undefined;
};

/** The policy as it holds for an agent's work: unless it says who may accept a finding, that takes a person. */
export function forAgent(policy: Policy): Policy {
  return { ...policy, 'accept-from': policy['accept-from'] ?? 'person' };
}

/** What a flag or an input may set in place of the policy file. */
export type Overrides = { [Key in 'command' | 'report' | 'directory' | 'timeout']?: Policy[Key] | undefined };

export function defaultPolicy(): Policy {
  return policySchema.parse({});
}
