/** What the runners' tables need to say how a run of a break is made quicker. */
import type { EarlyStop } from './early-stop.ts';
import type { Project } from './project.ts';

/** A runner's command, and the part of it up to the end of the runner's name. */
export interface Invocation {
  text: string;
  start: string;
}

/** The broken files, each as one word that starts with `./`. */
export const FILES = `"\${files[@]}"`;
export const FOLDERS = `"\${files[@]%/*}"`;

/** Whether it may name the tests to run. "Related" tests could then be others, which the project leaves out for a reason. */
export function namesTests({ text, start }: Invocation): boolean {
  const words = text.slice(start.length).replace(/^ (?:run|watch|dev)(?!\S)| (?:-c|--config|--project) \S+/g, '');
  return / [^\s-]| --test(?:Path|Match|Regex)/.test(words);
}

/** For a runner that stops early with no `focus`, unless the project's code could start one of its own. */
export function stoppingByFlag({ flag, endings, startsRunner }: EarlyStop) {
  return ({ text }: Invocation, project: Project): string | undefined =>
    project.mentions(startsRunner, ...endings.map((ending) => `**/*.${ending}`)) ? `${text} ${flag}` : undefined;
}
