import { parseDocument } from 'yaml';
import * as z from 'zod';
import { listOf } from '../text/setting.ts';

/** The Action may be hosted under any name, and the workflow may be the project's own. */
const SIGN_OF_THE_GATE = /^[ \t-]*uses:.*receipt|^name: receipt$|\.outputs\.receipt\b/im;
const editedSchema = z.object({ on: z.object({ pull_request: z.object({ types: listOf(z.string()) }) }) });

/** What a workflow file says about when the gate runs. Undefined if it is not the gate's. */
export function readGateWorkflow(text: string): { runsOnEdit: boolean } | undefined {
  if (!SIGN_OF_THE_GATE.test(text) || !text.includes('pull_request')) return undefined;
  const document = parseDocument(text);
  const parsed = document.errors.length === 0 ? editedSchema.safeParse(document.toJS()).data : undefined;
  return { runsOnEdit: parsed?.on.pull_request.types.includes('edited') ?? false };
}
