import { isBlock, isName, literalOf, namesIn, unwrap } from '../syntax/shapes.ts';
import { descendants, field, type Node } from '../syntax/tree.ts';
import type { Side } from './files.ts';

export type StandIns = ReadonlyMap<string, '_' | Node>;

/** The same for `db_path`, `dbPath` and `DB_PATH`. */
export const plainName = (name: string): string => name.replaceAll('_', '').toLowerCase() || name;

/**
 * What to read some names as, so that a rename changes no statement. A name that the PR stops or starts declaring may be
 * one side of a rename, so none of those is told from another. A new constant is read as its value.
 */
export function standInsFor(functions: Record<Side, Node[]>, roots: Record<Side, Node[]>): StandIns {
  const onlyAt = (side: Side, other: Side): string[] => {
    const [used, declared] = [new Set(functions[other].flatMap(namesIn)), new Set(declaredIn(roots[other]))];
    const own = [...declaredIn(functions[side]), ...declaredIn(roots[side]).filter((name) => !declared.has(name))];
    return own.filter((name) => !used.has(name));
  };
  const [gone, come] = [onlyAt('before', 'after'), new Set(onlyAt('after', 'before'))];
  const renamed = gone.length > 0 ? [...gone, ...come].map((name) => [name, '_'] as const) : [];
  const constants = roots.after
    .flatMap((root) => descendants(root, (node) => !isBlock(node)))
    .flatMap((node) => {
      const [name = '', value] = [field(node, 'name', 'left')?.text, field(node, 'value', 'right')];
      return value && come.has(name) && literalOf(value) ? [[name, unwrap(value)] as const] : [];
    });
  return new Map<string, '_' | Node>([...renamed, ...constants]);
}

function declaredIn(nodes: readonly Node[]): string[] {
  const declares = ({ field: role = '', parent }: Node): boolean =>
    /parameter|import|pattern|use_/.test(parent?.type ?? '') ||
    (/^(?:name|pattern|parameter|alias)$/.test(role) && !/call|invocation|argument|scoped/.test(parent?.type ?? '')) ||
    (role === 'left' && !/binary|boolean/.test(parent?.type ?? '')) ||
    (parent?.type === 'expression_list' && parent.field === 'left');
  return nodes
    .flatMap((node) => descendants(node).filter((each) => isName(each) && declares(each)))
    .map(({ text }) => text);
}
