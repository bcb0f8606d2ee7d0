/** Whether a path written with `/` stays in the repository's working tree: not absolute, no `..`, no `.git`. */
export function staysInRepository(path: string): boolean {
  if (/^(\/|[a-z]:)/i.test(path) || path.includes('\0')) return false;
  return path.split(/[\\/]/).every((segment) => segment !== '..' && !/^(\.git[. ]*|git~1)$/i.test(segment));
}

/** Whether a path lies in a folder. Both are from the repository's root, which is '.' itself. */
export const isInside = (path: string, folder: string): boolean => folder === '.' || path.startsWith(`${folder}/`);
