import { join } from 'node:path';
import type { Shard } from '../evidence/receipt.ts';
import type { Acceptance, Declared } from '../findings/acceptance.ts';
import type { TreeChange } from '../git/objects.ts';
import type { Repository } from '../git/repository.ts';
import type { Change, Snapshot } from '../git/status.ts';
import type { Children } from '../os/children.ts';
import type { CommandOptions } from '../os/command.ts';
import type { Io } from '../os/io.ts';
import type { OrgPolicy } from '../policy/org.ts';
import type { Policy } from '../policy/policy.ts';
import type { Results } from '../results/results.ts';
import type { TaskScopes } from '../runners/tasks/task-runner.ts';

/** One repository under one policy, and what a door asks of it. The whole pipeline takes just this. */
export interface Job extends Io {
  repository: Repository;
  policy: Policy;
  policySource: PolicySource;
  children: Children;
  /** The evidence folder, absolute. */
  folder: string;
  /** `record` judges only the tree, the commands and the reports, and leaves the rest to a later `whole`. */
  scope: 'whole' | 'record';
  /** What the author gave as flags. */
  declared: Declared;
  shard?: Shard | undefined;
  task?: string | undefined;
  base?: Base | undefined;
  /** Whether breaks are asked for. `confine/` decides whether this machine may run them. */
  mutates?: boolean | undefined;
  /** This is the Action's check of a PR, on which a reviewer relies. */
  isGate?: boolean | undefined;
  /** The PR's title. Without one, the commits' subjects stand for it. */
  title?: string | undefined;
  /** The base's results from an earlier run. A door reads them before any of the PR's code runs. */
  baseResults?: Results | undefined;
  /** Set once the main run is made: the packages that its task runners ran, and left out. */
  taskScopes?: TaskScopes | undefined;
  /** A folder in which to keep the results of a run of the base. */
  cache?: string | undefined;
  /** These two are called as late as possible, so that an edit made during the run counts. */
  readBody?: (() => Promise<BodyText>) | undefined;
  readReviews?: (() => Promise<Acceptance[]>) | undefined;
  /** Set where the working tree is a person's, so that a new file counts against any evidence: the paths they named. */
  namedPaths?: string[] | undefined;
  /** How a switch to this commit, made for the job, has altered what the tree looks like. */
  arrival?: Arrival | undefined;
}

export interface PolicySource {
  /** From the repository root. */
  path: string;
  /** Undefined if there is no such file. */
  sha256: string | undefined;
  /** The settings that a flag or an input gave in its place. */
  overridden: string[];
  /** It is the base branch's, so the PR had no say in it. */
  isBinding: boolean;
  /** What the policy was held to, and each of its settings that gave way. */
  org?: OrgPolicy | undefined;
  overruled?: string[] | undefined;
  /** The workflow that runs the gate, from the repository root. */
  workflowPath?: string | undefined;
}

/** Where a PR stands against its base. */
export interface Base {
  /** The merge base. */
  commit: string;
  changes: TreeChange[];
  hasPolicy: boolean;
}

export interface BodyText {
  text: string;
  author: string | undefined;
  branch?: string | undefined;
  /** Why the event's copy was used, if it was. */
  notLive: string | undefined;
  /** False on the legs of a matrix that leave the claim to another. Its `accept` lines still count. */
  checked: boolean;
}

export interface Arrival {
  /** The tree just after the switch. */
  snapshot: Snapshot;
  /** Changes that were in the way and are set aside. They make the tree dirty all the same. */
  setAside: Change[];
  /** Files that are untracked only because this commit's ignore rules or submodules differ. */
  uncovered: string[];
}

/** How to run one of the policy's commands: in its directory, and under its time limit. */
export function commandOptions({
  env,
  signal,
  log,
  repository,
  policy,
  children,
  secrets,
}: Job): CommandOptions & Pick<Io, 'secrets'> {
  const cwd = join(repository.root, policy.directory);
  return { cwd, env, timeoutMs: policy.timeout, signal, output: log.output, children, secrets };
}
