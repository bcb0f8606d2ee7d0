/** The shape of what `init` knows. Each file beside this one is the table of one ecosystem. */

import type { Project } from './project.ts';
import type { Selection, Suite, TestRef } from './suite.ts';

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
  stop?: EarlyStop;
  selects?: Selects;
  /** Makes it run its tests although no file has changed. */
  uncached?(suite: Suite): Partial<Selection> | Promise<Partial<Selection>>;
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

/** How it stops at the first failure. */
export interface EarlyStop {
  flag: string;
  /** A variable that takes the flag. It reaches the runner through any script. */
  variable?: string;
  /** Prints the flags that the variable would hide, if the runner keeps some elsewhere. */
  saved?: string[];
  /** Code that could start another such runner, which would inherit the variable. git reads `pattern` as a POSIX one. */
  inheritedBy?: { endings: string[]; pattern: RegExp };
}

/** How it runs only some tests. */
export interface Selects {
  /** The files that may hold its tests. */
  files: RegExp;
  /** Undefined if it must run them all. Words in `env` are added to those that the variable has. */
  only(tests: readonly TestRef[], suite: Suite): Promise<Partial<Selection> | undefined>;
}
