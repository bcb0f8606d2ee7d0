/** A task runner starts a test runner in each package of a workspace. It may pick the packages by git, and keep a cache. */
import type { Script } from '../commands/script.ts';
import type { Project } from '../project.ts';
import type { Line } from './arguments.ts';

/** A program that runs scripts in other packages. Arguments are shell words as they are written, up to any `--`. */
export interface WorkspaceTool {
  /** How a command that runs tasks with it starts. */
  starts: RegExp;
  /** What the line would run, going by the project's files. Undefined if they do not show it. */
  scriptOf(line: Line, project: Project): Script | undefined;
  /** If one call can run several tasks: those that these arguments name, and the same arguments for only some. */
  tasksIn?(args: readonly string[]): { tasks: string[]; argsFor(some: readonly string[]): string[] };
}

/** One that can also be asked what it would run, and told to leave packages out. */
export interface TaskRunner extends WorkspaceTool {
  /** The files at the root of a workspace that uses it. */
  settings: string[];
  /** The same arguments for every package. Undefined unless they ask for those that a change affects. */
  forEveryPackage(args: readonly string[]): string[] | undefined;
  leavingOut(args: readonly string[], packages: readonly string[]): string[];
  /** The arguments with which it prints what it would run, and runs nothing. */
  question(args: readonly string[], passed: readonly string[]): string[];
  /** Undefined if the text is no answer. `project` is the workspace. */
  readAnswer(text: string, args: readonly string[], project: Project, root: string): Task[] | undefined;
  /** Variables that turn its cache off, if it has one. */
  uncached?: Record<string, string>;
  /**
   * Turns it off for all but builds, by settings that are to be written to `path`. With `readsOnly`, nothing is added to
   * the cache. Undefined if these arguments rule that out.
   */
  cachingOnlyBuilds?(
    project: Project,
    options: { args: readonly string[]; path: string; readsOnly: boolean },
  ): { settings: string; env: Record<string, string> } | undefined;
  /** Variables that keep it from asking a daemon, which learns of a switch of commits only some time later. */
  withoutDaemon?: Record<string, string>;
}

export interface Task {
  name: string;
  package: string;
  /** From the workspace's root, which is '.' itself. */
  folder: string;
  /** The package has no such script. The tasks that it waits for are run all the same. */
  isEmpty?: boolean;
  /** Undefined if it is never answered from the cache. */
  cache?: TaskCache | undefined;
}

export interface TaskCache {
  /** Globs for what a hit puts back, from the workspace's root. */
  outputs: string[];
  /** Whether a change in a package that this one depends on is a miss. */
  seesDependencies: boolean;
  /** Whether it would be a hit now, if the runner tells. */
  isHit?: boolean;
}

/** What one call of a task runner did in the main run. */
export interface CallScope {
  /** The packages that it left out as unaffected. */
  leftOut: string[];
  /** All that have tests, with their folders from the repository's root. The base may lack one that `mayBeNew`. */
  tested: { name: string; folder: string; mayBeNew: boolean }[];
}

/** For each of a command's task runners in turn, unless it could not tell. */
export type TaskScopes = readonly (CallScope | undefined)[];
