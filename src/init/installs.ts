/** An install changes the machine, so it goes in a step of the workflow and not in the command that authors run. */
import { changesShell, isInstall, stepsInRow } from '../runners/commands/shell.ts';

export interface Parted {
  /** The installs, after whatever gives them their folder and their variables. */
  installs: string[];
  rest: string[];
}

/** More than `a && b && c`, so no part can be taken out. */
const NO_PLAIN_ROW = /;|\|\||(?:^|&& )\(/;

export function partInstalls(lines: readonly string[], isMoved = isInstall): Parted {
  const parts = lines.flatMap((line) => (NO_PLAIN_ROW.test(line) ? line : stepsInRow(line)));
  const plain = parts.filter((part) => !NO_PLAIN_ROW.test(part));
  const moved = new Set(plain.filter((part) => isMoved(part)));
  const upToLast = plain.slice(0, plain.findLastIndex((part) => moved.has(part)) + 1);
  return {
    installs: upToLast.filter((part) => moved.has(part) || changesShell(part)),
    rest: parts.filter((part) => !moved.has(part)),
  };
}

/** An install of the project itself, such as `go install ./cmd/tool`, is a build that each commit needs afresh. */
export function installsDependencies(command: string): boolean {
  return isInstall(command) && !/ ['"]?\.(?![\w.])/.test(command);
}
