/** A gate's evidence folder, from the repository root. */
export function evidenceFolder(name: string | undefined): string {
  return name ? `.receipt-${name}` : '.receipt';
}

/** The path by which a claim names a gate's results, and so the gate itself. */
export function resultsPath(name: string | undefined): string {
  return `${evidenceFolder(name)}/results.txt`;
}

export const ANY_RESULTS_PATH = /^\.receipt(-[\w.-]+)?\/results\.txt$/;

/** Whether a path from the repository root is some gate's evidence folder, or is inside one. */
export function isEvidencePath(path: string): boolean {
  return /^\.receipt(?:-[\w.-]+)?(?:\/|$)/.test(path);
}
