import { ourCommitsSince } from '../git/checkout.ts';
import type { Repository } from '../git/repository.ts';
import { takeOwnSnapshot } from '../git/status.ts';
import { Children } from '../os/children.ts';
import type { Io } from '../os/io.ts';
import { CannotCheck } from '../text/errors.ts';
import { shortId } from '../text/wording.ts';
import { createContext, type SwitchContext } from './context.ts';
import type { Journal } from './journal.ts';
import { refuseDuringGitOperation, refuseIfLocked } from './refusal.ts';
import { isAt, nameOf, openRepositoryOf } from './start-state.ts';
import { switchBack } from './switch-back.ts';

const STALE_BUILD =
  'If your tests build into an ignored folder, build again: it may hold old or deliberately broken code.';

/** Puts back the checkout of a run that was killed, but moves HEAD only if it is still where that run left it. */
export async function recover(io: Io, top: Repository, journal: Journal): Promise<void> {
  const { visited, isSwitching, marker, startedAt, setup } = journal.entries;
  // No policy has been read yet, and the log is about to show this command.
  if (setup) io.secrets.addFromCommand(setup.command);
  const [start] = journal.startStates;
  const context = createContext({ io, top, journal, children: new Children(marker), isAfterKill: true });
  context.backup.resume();
  context.rescue.includeUnreported(startedAt);
  const now = await takeOwnSnapshot(top, { listsIgnored: false });
  const isBack = isAt(start, now);
  if (!isBack && (now.branch || !visited.includes(now.head))) return leaveInPlace(context);
  const isAway = isSwitching || !isBack;
  io.log.warn(`An earlier run was killed before it had put the checkout back on ${nameOf(start)}. Doing that now.`);
  if (isAway) io.log.warn(STALE_BUILD);
  if (isAway) await refuseDuringGitOperation(top);
  // Only a kill in mid-switch can have left a lock of our own.
  if (!isSwitching) await refuseIfLocked(top);
  return switchBack(context, { isAway, needsSetup: visited.length > 0 });
}

/** The user has taken the checkout over. They get their files, and are told what is still as the killed run left it. */
async function leaveInPlace({ io: { log }, top, journal, backup, rescue }: SwitchContext): Promise<void> {
  const { visited, setup } = journal.entries;
  const [start, ...submodules] = journal.startStates;
  log.warn(`An earlier run was killed away from ${nameOf(start)}. HEAD has moved since, so it stays where it is.`);
  log.warn(STALE_BUILD);
  for (const submodule of submodules) {
    const repository = await openRepositoryOf(top, submodule);
    if (repository && !isAt(submodule, await takeOwnSnapshot(repository, { listsIgnored: false })))
      log.warn(`The submodule ${submodule.prefix} was on ${nameOf(submodule)} before that run, and is not now.`);
  }
  if (setup) log.warn(`The setup command may last have run on another commit. Run it again: ${setup.command.trim()}`);
  const madeUp = (await ourCommitsSince(top, start.commit)).find((commit) => visited.includes(commit));
  backup.restoreWhereFree();
  journal.close();
  rescue.report(log);
  // Not a warning, which is easily missed: that commit may hold code that was broken on purpose.
  if (madeUp)
    throw new CannotCheck(
      `HEAD is built on ${shortId(madeUp)}, a commit that receipt-check made up for an extra run before it was killed. It holds old or deliberately broken code, so do not push it. To move your work off it, run: git rebase --autostash --onto ${nameOf(start)} ${shortId(madeUp)}`,
    );
}
