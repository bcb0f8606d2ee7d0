import type { Changes } from '../changes/changes.ts';
import type { Evidence } from '../evidence/evidence.ts';
import type { FunctionRecord } from '../evidence/trace.ts';
import type { Runs } from '../trace/runs.ts';
import type { Package } from './packages.ts';
import type { PlannedFunction } from './plan.ts';
import type { TestWork } from './test-work.ts';

export interface Context {
  runs: Runs;
  changes: Changes;
  main: Evidence;
  work: TestWork;
  packages: readonly Package[];
  nextSite(): number;
}

export type Records = Map<PlannedFunction, FunctionRecord>;
