import type { Project } from '../project.ts';

/** What a command such as `npm test` or `make check` runs in its turn. */
export interface Script {
  body: string;
  /** What runs before the body, such as the builds that a task runner knows it needs. */
  before?: string | undefined;
  /** What runs after the body, such as `posttest`. */
  after?: string | undefined;
  /** What goes before flags for them to reach the end of the body. Undefined if they cannot. */
  passesFlags?: string | undefined;
  /** Variables that the body needs if it is run by itself, as shell words. */
  env?: string | undefined;
  /** The variables that its file sets. The body gets those values, and not the caller's. */
  overrides?: string[];
  /** It runs the body in environments of its own, which a report would not come out of. */
  isIsolated?: boolean;
  /** The body is only an outline of what runs, and cannot be run by itself. */
  isOutline?: boolean;
  /** The program that reads it, if a machine that has the project installed may lack that. */
  program?: string | undefined;
  /** The body has a command for each package, and flags go to all of them. */
  runsInEachPackage?: boolean;
  /** The call in a form that runs every package, whatever has changed or has failed. */
  forEveryPackage?: string;
  /** It makes the builds that the body needs, and keeps a cache. */
  isTaskRunner?: boolean;
  /** What goes before a report's name, so that each package gets its own. */
  reportFolder?: string;
}

/** One kind of file in which projects keep their commands. */
export interface ScriptFile {
  /** The commands by which this project would run its tests, if it has the file. */
  testCommands(project: Project): string[];
  /** How a command starts that, going by its name alone, runs tests. */
  testCall: RegExp;
  calledBy(project: Project, command: string, runsTests: (command: string) => boolean): Script | undefined;
}
