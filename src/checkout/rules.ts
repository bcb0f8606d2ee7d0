import type { Receipt } from '../evidence/receipt.ts';
import { ifAny, type Observation } from '../findings/finding.ts';
import { subtract } from '../results/lists.ts';
import { frozenInstallFor } from '../runners/all.ts';
import { distinctIds, plural } from '../text/wording.ts';
import type { Checkout } from './describe.ts';

/** Whether the checkout holds the very tree that a run on a dirty tree tested. */
export function wasCommittedSince(receipt: Receipt, checkout: Checkout): boolean {
  return receipt.porcelain.before.length > 0 && checkout.sincePending?.length === 0;
}

export function treeDirty(receipt: Receipt, checkout: Checkout): Observation[] {
  const { before } = receipt.porcelain;
  // If HEAD has moved to another tree, `receipt-mismatch` reports that instead.
  if (before.length === 0 || wasCommittedSince(receipt, checkout) || checkout.tree !== receipt.tree) return [];
  const commit = receipt.pendingTree
    ? 'If these changes are yours, commit exactly them, and `receipt-check verify` counts this run without repeating it.'
    : 'Commit these changes and run again.';
  return [
    {
      code: 'tree-dirty',
      message: `The tree was not clean before the run: ${plural(before.length, 'path')} differed from HEAD.`,
      items: before.map((line) => explained(line, receipt)),
      fix: `${adviceOn(before, receipt)}${commit} Put generated files in .gitignore or the policy's \`ignore\`. If a fresh clone is already dirty, commit \`git add --renormalize .\`.`,
    },
  ];
}

export function treeChanged(receipt: Receipt): Observation[] {
  const { head, headAfter, porcelain } = receipt;
  if (head !== headAfter) {
    const [before, after] = distinctIds(head, headAfter);
    const message = 'The run moved HEAD.';
    const facts = { before, after };
    const fix = 'Take the commit or checkout out of the test command, and do not commit while the tests run.';
    return [{ code: 'tree-changed', message, facts, fix }];
  }
  const changed = subtract(porcelain.after, porcelain.before);
  const undone = subtract(porcelain.before, porcelain.after).map((line) => `${line} (undone)`);
  const items = [...changed.map((line) => explained(line, receipt)), ...undone];
  const ofChecks = receipt.checks ? 'The checks count too, so they must not fix what they find. ' : '';
  return ifAny({
    code: 'tree-changed',
    message: `The run changed ${plural(items.length, 'path')} in the tree.`,
    items,
    fix: `${adviceOn(changed, receipt)}${ofChecks}Put generated files in .gitignore or the policy's \`ignore\`. If the run updates a tracked file, commit the update and run again.`,
  });
}

const pathOf = (statusLine: string): string => statusLine.slice(3);

function explained(line: string, { modeOnly = [] }: Receipt): string {
  return modeOnly.includes(pathOf(line)) ? `${line} (only its mode changed)` : line;
}

/** The two commonest ways in which a workflow's own steps dirty a checkout. */
function adviceOn(lines: readonly string[], { modeOnly = [] }: Receipt): string {
  const [install] = lines.flatMap((line) => (line[1] === 'M' && frozenInstallFor(pathOf(line))) || []);
  const hasNewMode = lines.some((line) => modeOnly.includes(pathOf(line)));
  return (
    (install ? `If an install rewrote the lockfile, use \`${install}\`, which does not. ` : '') +
    (hasNewMode ? 'If a step runs `chmod +x`, commit that mode once with `git update-index --chmod=+x FILE`. ' : '')
  );
}
