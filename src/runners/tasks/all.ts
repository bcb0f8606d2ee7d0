import { nx } from './nx.ts';
import { pnpm } from './pnpm.ts';
import { turbo } from './turbo.ts';

/** In this order, since pnpm may only start one of the others. */
export const TASK_RUNNERS = [turbo, nx, pnpm];
