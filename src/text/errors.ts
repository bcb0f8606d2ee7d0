/** A reason no verdict can be given that the user can act on. Its message names the cause and the fix. */
export class CannotCheck extends Error {}

/** Gives undefined in place of a `CannotCheck`, for what a check can do without. Any other error is still thrown. */
export async function unlessCannotCheck<T>(attempt: Promise<T>): Promise<T | undefined> {
  try {
    return await attempt;
  } catch (error) {
    if (error instanceof CannotCheck) return undefined;
    throw error;
  }
}

const SYSTEM_ADVICE: Record<string, string> = {
  ENOSPC: 'The disk is full. Free some space and try again.',
  EDQUOT: 'The disk quota is used up. Free some space and try again.',
  EROFS: 'The file system is read-only. Use a checkout that can be written to.',
  EACCES: 'Permission was denied. Check the owner and mode of that path.',
  EPERM: 'Permission was denied. Check the owner and mode of that path.',
};

/** The `ENOENT`-style code of a failed system call. */
export function errorCode(error: unknown): string | undefined {
  return error instanceof Error && 'code' in error && typeof error.code === 'string' ? error.code : undefined;
}

export function errorMessage(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** What to tell the user about anything thrown: their mistake, the machine's fault, or ours. */
export function explainError(error: unknown): string {
  if (error instanceof CannotCheck) return error.message;
  if (error instanceof Error && 'syscall' in error) {
    return `${error.message}\n${SYSTEM_ADVICE[errorCode(error) ?? ''] ?? 'Check that path and try again.'}`;
  }
  const detail = process.env.RECEIPT_CHECK_DEBUG && error instanceof Error ? error.stack : errorMessage(error);
  return `${detail}\nThis is a bug in receipt-check. Please report it, with the output under RECEIPT_CHECK_DEBUG=1.`;
}
