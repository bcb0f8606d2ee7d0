import { SAME_API } from '../../changes/api.ts';
import type { Changes } from '../../changes/changes.ts';
import type { BothSides } from './find.ts';
import { editedSharedCode } from './shared-code.ts';

/** Those of these tests that an edit can have reached: one to their own file, or to any code that tests share. */
export function touchedByEdits(ids: string[], changes: Changes, code: BothSides): string[] {
  const all = code.before.ids.map((id) => ({ from: id, to: id }));
  const { edited, hasLost, hasGained } = editedSharedCode(changes, code, all, SAME_API);
  return edited.length > 0 || hasLost || hasGained ? ids : ids.filter((id) => code.before.find(id).length > 0);
}
