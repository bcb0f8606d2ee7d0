import { readFileSync, realpathSync, statSync } from 'node:fs';
import { dirname, sep } from 'node:path';
import type { Job } from '../job/job.ts';
import { sha256Of } from '../os/digest.ts';
import { ifPresent } from '../os/files.ts';
import { type OrgPolicy, parseOrgPolicy } from '../policy/org.ts';
import { CannotCheck } from '../text/errors.ts';

/** Call this before any of the PR's code runs. The result is in memory, where that code cannot change it. */
export function readOrgPolicy(path: string, root: string): OrgPolicy {
  if (passesThrough(path, realpathSync(root)))
    throw new CannotCheck(
      `The input "org-policy" names ${path}, which is in the repository, where a PR can edit it. Keep it outside, such as beside your organisation's own action.`,
    );
  if (!ifPresent(() => statSync(path))?.isFile())
    throw new CannotCheck(`The input "org-policy" names ${path}, and there is no such file. Check the path.`);
  const bytes = readFileSync(path);
  return { path, sha256: sha256Of(bytes), keys: parseOrgPolicy(bytes, path) };
}

/** A link that leads into the folder counts, and so does one that lies in it: a PR can point that anywhere. */
function passesThrough(path: string, folder: string): boolean {
  const real = ifPresent(() => realpathSync(path));
  if (real !== undefined && `${real}${sep}`.startsWith(`${folder}${sep}`)) return true;
  return dirname(path) !== path && passesThrough(dirname(path), folder);
}

export function logOrgPolicy({ log, policySource: { org, overruled = [], path } }: Job): void {
  if (org) log.note(`The organisation's policy is ${org.path}.`);
  for (const line of overruled) log.note(`It overrules ${path}: ${line}.`);
}
