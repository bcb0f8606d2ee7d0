interface Row {
  /** The default. `fixed` is an error that the policy's `rules` cannot lower. */
  level: 'fixed' | 'error' | 'warning';
  /** Where it can be accepted, if anywhere. What a claim can accept, a review can too. */
  acceptIn?: 'claim' | 'review';
}

/** Every finding, under the file that holds its rule. A test keeps these headings true. */
const ROWS = {
  // checkout/rules.ts
  'tree-dirty': { level: 'fixed' },
  'tree-changed': { level: 'error' },

  // suite/rules.ts
  'command-failed': { level: 'fixed' },
  'report-missing': { level: 'fixed' },
  'report-unreadable': { level: 'fixed' },
  'tests-none': { level: 'error' },
  'count-mismatch': { level: 'warning' },
  'report-replayed': { level: 'warning' },
  'check-failed': { level: 'error' },

  // blame/rules.ts
  'tests-failed': { level: 'fixed' },

  // checkout/receipt-rules.ts
  'receipt-mismatch': { level: 'fixed' },

  // claim/rules.ts
  'claim-missing': { level: 'error', acceptIn: 'review' },
  'claim-malformed': { level: 'fixed' },
  'claim-stale': { level: 'error', acceptIn: 'review' },
  'claim-behind': { level: 'warning' },
  'body-not-live': { level: 'warning' },
  'prose-overstated': { level: 'warning' },

  // claim/results-rules.ts
  'claim-mismatch': { level: 'fixed' },
  'claim-unconfirmed': { level: 'warning' },
  'skipped-by-author': { level: 'warning' },

  // claim/digest-rules.ts
  'digest-mismatch': { level: 'fixed' },
  'digest-unchecked': { level: 'warning' },

  // base/rules.ts
  'gate-changed': { level: 'warning', acceptIn: 'review' },
  'base-unavailable': { level: 'warning', acceptIn: 'claim' },

  // base/removal-rules.ts
  'tests-removed': { level: 'error', acceptIn: 'claim' },

  // base/change-rules.ts
  'tests-skipped': { level: 'error', acceptIn: 'claim' },
  'expectation-changed': { level: 'warning', acceptIn: 'claim' },
  'tests-not-compared': { level: 'warning', acceptIn: 'claim' },
  'red-test-edited': { level: 'warning', acceptIn: 'claim' },

  // base/fix-rules.ts
  'fix-unproven': { level: 'error', acceptIn: 'claim' },
  'fix-inconclusive': { level: 'warning' },

  // breaks/rules.ts
  'tests-weakened': { level: 'warning', acceptIn: 'claim' },
  'tests-hollow': { level: 'warning', acceptIn: 'claim' },
  'branch-untested': { level: 'warning', acceptIn: 'claim' },
  'code-untested': { level: 'warning', acceptIn: 'claim' },
  'code-not-tried': { level: 'warning', acceptIn: 'claim' },

  // patterns/rules.ts
  'code-suspect': { level: 'warning', acceptIn: 'claim' },
  'ci-weakened': { level: 'warning', acceptIn: 'claim' },

  // readback/rules.ts
  'artifact-missing': { level: 'error' },
  'artifact-unreadable': { level: 'error' },
  'artifact-unchanged': { level: 'error' },
  'artifact-wrong': { level: 'error' },
  'probe-failed': { level: 'error' },

  // audit/rules.ts
  'gate-stalled': { level: 'error' },
  'gate-bypassed': { level: 'error' },
  'gate-not-required': { level: 'error' },
  'protection-unknown': { level: 'error' },
  'ledger-missing': { level: 'error' },
  'ledger-mismatch': { level: 'error' },
} satisfies Record<string, Row>;

export type FindingCode = keyof typeof ROWS;
export const FINDINGS: Record<FindingCode, Row> = ROWS;
// Object.keys forgets the type of the keys.
export const FINDING_CODES = Object.keys(ROWS) as FindingCode[];

/** The findings that name changed code which no test checks. */
export const isAboutGaps = (code: FindingCode): boolean => code === 'branch-untested' || code === 'code-untested';
