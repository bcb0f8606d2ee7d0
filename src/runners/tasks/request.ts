/** Which tasks a command asks for, and in which packages. The tools spell that much alike. */
import { takeFlag, unquoted } from './arguments.ts';

const CHOOSES = /--filter|-F|--workspace|workspace|--scope|--include|--from|--projects?/;
const LEAVES_OUT = /--exclude|--ignore/;
const MOVES = /--prefix|--cwd|--dir|-C/;
/** The other flags whose value could pass for a task, and redirections. */
const TAKES_VALUE =
  /--(?:(?:workspace-)?concurrency|jobs|base|head|configuration|cache(?:-dir|-workers)?|output-logs|log-order|log-prefix|env-mode|ui|api|team|token|global-deps|reporter|resume-from|test-pattern|changed-files-ignore-pattern)|[\d&]?>>?/;
const EVERY_PACKAGE = /^(?:--workspaces|-ws|-r|--recursive|workspaces)(?:=|$)/;
const TASK = /^(?!(?:run|run-script|foreach|workspaces|\d+)$)[\w@/][\w@/#:.-]*$/;

export interface Request {
  /** The words that are neither a flag nor its value. */
  tasks: string[];
  /** One that starts with `!` leaves packages out. */
  filters: string[];
  folder: string | undefined;
  isForAll: boolean;
}

/** `chooses` is a flag that names packages for this tool, and means something else to others. */
export function requestIn(args: readonly string[], chooses?: RegExp): Request {
  let rest = args;
  const take = (flag: RegExp): string[] => {
    const taken = takeFlag(rest, flag);
    rest = taken.rest;
    return taken.values.flatMap(itemsOf);
  };
  const filters = [...take(CHOOSES), ...(chooses ? take(chooses) : []), ...take(LEAVES_OUT).map((name) => `!${name}`)];
  const [folder] = take(MOVES);
  take(TAKES_VALUE);
  const words = rest.map(unquoted);
  const isForAll = words.some((word) => EVERY_PACKAGE.test(word));
  return { tasks: words.filter((word) => TASK.test(word)), filters, folder, isForAll };
}

/** A comma inside braces is part of a glob. */
export const itemsOf = (list: string): string[] => unquoted(list).split(/,(?![^{]{0,200}\})/);
