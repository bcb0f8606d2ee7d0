/** The shape of what `init` knows. Each file beside this one is the table of one ecosystem. */

import type { Invocation } from './focus.ts';
import type { Project } from './project.ts';

/** A workflow step, as its YAML has it. */
export interface WorkflowStep {
  uses?: string | undefined;
  run?: string | undefined;
  with?: Record<string, unknown> | undefined;
  [key: string]: unknown;
}

/** In `flags` and `env`, `{report}` stands for the report's path, and `{reporter}` for that of `reporter`. */
export interface Runner {
  name: string;
  /** How a command that runs it starts. */
  starts: RegExp;
  /** Commands that run it only in a project that uses it, such as `rake`. */
  mayStart?: RegExp;
  /** What shows that the project uses it, where no script says so. */
  isUsedBy(project: Project): boolean;
  /** The command for a project that has none of its own. */
  usual(project: Project): string | Promise<string>;
  /** A file that we name, or a glob for those that the runner names. */
  report: string;
  flags?: string;
  /** The flags must follow `starts` at once, so they cannot be added to the end of a script. */
  flagsGoFirst?: boolean;
  /** The variable from which it also takes flags. That reaches it through any script. */
  flagsVariable?: string;
  /** Other commands that the variable would disturb. */
  disturbs?: RegExp;
  env?: string;
  /** Its report is what it prints, so this goes between the command and the report's path. */
  pipe?: string;
  /** Flags of the project's that would fight ours, or never end. */
  drops?: RegExp;
  /** A file to add to the project, for a runner that has no report of its own. */
  reporter?: { path: string; text: string };
  /** The same call, made to run only the related tests or to stop at a failure. Undefined if that gains nothing. */
  focus?(call: Invocation, project: Project): string | undefined;
  /** What a run leaves in the tree, as .gitignore lines. */
  leaves?: string[];
  /** What the user has to install or set first. */
  needs?(project: Project): string | false;
}

export interface Toolchain {
  /** For a project with no workflow to take them from. */
  steps: WorkflowStep[];
  /** Installs the dependencies of whichever commit is checked out. */
  setup?: string | undefined;
  leaves: string[];
}

export interface Ecosystem {
  /** In the order in which they are looked for. */
  runners: Runner[];
  toolchain(project: Project, runner: Runner): Toolchain;
  /** A variable without which the command could test something other than the checkout. */
  variable?(project: Project): { name: string; value: string } | false;
  /** Where tests are and how one starts, to tell whether a run found about as many. */
  tests?: { files: string[]; declaration: RegExp };
}
