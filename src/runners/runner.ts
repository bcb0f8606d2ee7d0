/** All that we know of a test runner. Each file in known/ gives one, or a few that are close kin. */
import type { Project } from './project.ts';
import type { Selection, Suite, TestRef } from './suite.ts';

export interface Runner extends Recognition, Reporting, Weakening, Repeating {
  name: string;
  toolchain: Toolchain;
  /** What to install for it where the project lists no dependencies. */
  packages?: string[];
  /** The steps that it needs after those of its toolchain. */
  steps?(project: Project): WorkflowStep[];
  /** How it starts, if it is an extra that a machine may lack and another runner can stand in for. */
  program?: string;
  /** Its tests drive a running application, so they are not what a gate is first set up with. */
  needsBrowser?: boolean;
  /** What a run leaves in the tree, as .gitignore lines. */
  leaves?: string[];
}

interface Recognition {
  /** How a command that runs it starts. */
  starts: RegExp;
  /** Commands that run it only in a project that uses it, such as `rake`. */
  mayStart?: RegExp | undefined;
  /** What shows that the project uses it, where no script says so. */
  isUsedBy(project: Project): boolean;
  /** The form of it that this project uses, where one command stands for several that take different flags. */
  formIn?(project: Project): Runner;
  /** The command for a project that has none of its own. */
  usual(project: Project): string | Promise<string>;
}

/** How it gets a report. In `flags` and `env`, `{report}` stands for the report's path, and `{reporter}` for that of `reporter`. */
interface Reporting {
  /** A file that we name, or a glob for those that the runner names. */
  report: string;
  flags?: string;
  /** One of `flags` that it refuses to get twice, and that a script may give already. */
  onlyOnce?: string;
  /** The flags must follow `starts` at once, so they cannot be added to the end of a script. */
  flagsGoFirst?: boolean;
  /** What follows `--` is for another program, unless the command starts like this. */
  flagsFollowDashes?: RegExp;
  /** The variable from which it also takes flags. That reaches it through any script. */
  flagsVariable?: string;
  /** Other commands that the variable would disturb. */
  disturbs?: RegExp;
  env?: string;
  /** Its report is what it prints, so this goes between the command and the report's path. */
  pipe?: string;
  /** Flags of the project's that would clash with ours, keep it from ending, or do nothing for the tests. */
  drops?: RegExp;
  /** A file to add to the project, for a runner that has no report of its own. */
  reporter?: { path: string; text: string };
  /** What the user has to install or set first. */
  needs?(project: Project): string | false;
}

/** How a PR could make it check less. */
interface Weakening {
  /** Globs for the names of the files that hold its settings. */
  settings?: string[];
  /** The setting that holds more flags for it. */
  flagsKey?: string;
  /** Flags that leave tests out. Each is matched whole, by itself or with its value after a space. */
  deselectingFlags?: RegExp;
  /** Settings that leave tests out, matched against `FILE/KEY/KEY/`. */
  deselectingKeys?: RegExp;
  /** Settings that say where the tests are, matched likewise. */
  selectingKeys?: RegExp;
  /** Flags with which a run passes that should not. */
  lenientFlags?: RegExp;
}

/** For the many runs that one check makes. */
interface Repeating {
  stop?: EarlyStop;
  selects?: Selects;
  /** Makes it run its tests although no file has changed. */
  uncached?(suite: Suite): Partial<Selection> | Promise<Partial<Selection>>;
  /** What it prints when it answers from its cache. The first group names the tests. */
  cacheHit?: RegExp;
}

/** How it stops at the first failure. */
export interface EarlyStop {
  flag: string;
  /** How a short `flag` looks in a command, where it may be joined to others. */
  joined?: RegExp;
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

/** What the runners of one language share. */
export interface Toolchain {
  /** `isCommitted` tells the project's files that a fresh clone has too. A lockfile may be only on this machine. */
  install(project: Project, runner: Runner, isCommitted: (path: string) => boolean): Installation;
  /** Each lockfile's name, with the command that installs from it and leaves it alone. */
  lockfiles?: Record<string, string>;
  /** Globs for the files that list what is installed before the tests. None if the test command fetches it by itself. */
  installedFrom?: string[];
  /** The assignments without which a script could test something other than the checkout. It starts in `directory`. */
  variables?(project: Project, command: { directory: string; script: string }): string[];
  /** Where tests are and how one starts, with its name in a group, to tell whether a run found them. */
  tests?: {
    files: string[];
    declaration: RegExp;
    /** The titles that a report may have in place of the names. */
    title?: RegExp;
    /** Tells a file that a whole run need not report, such as one that only some systems build, from its path and, on the lines below, its text. */
    conditional?: RegExp;
  };
  packages?: Packages;
}

/** How a repository is divided into packages. */
export interface Packages {
  /** Globs for the files that make a folder one. */
  manifests: string[];
  /** Whether a run in a package takes in the packages inside it. By default, those with no lockfile of their own. */
  nested?: 'within' | 'apart';
  /** A run takes them all in if this file lies in its folder, and a word on its line matches. */
  workspace?: { file: string; target: RegExp };
  /** Files that list dependencies, for a package that has no lockfile above it. */
  requirements?: string[];
}

export interface Installation {
  /** For a project with no workflow to take them from. */
  steps: WorkflowStep[];
  /** Installs the dependencies of whichever commit is checked out. */
  setup?: string | undefined;
  /** Globs for all that `setup` reads, where that is known and it is slow even with nothing to do. */
  setupInputs?: string[] | undefined;
  leaves?: string[];
}

/** A workflow step, as its YAML has it. */
export interface WorkflowStep {
  uses?: string | undefined;
  run?: string | undefined;
  with?: Record<string, unknown> | undefined;
  [key: string]: unknown;
}
