/** What the functions that a PR edits or removes were made of. Code that is found here has only moved, or kept its place. */

import { blockOf, clausesOf, isList, operandOfNot } from '../languages/blocks.ts';
import type { Fn } from '../languages/functions.ts';
import { binaryOf, isName, isReturn, valueIn } from '../syntax/shapes.ts';
import { field, fingerprint, type Node } from '../syntax/tree.ts';
import type { Side } from './files.ts';
import { type Outline, outlineOf } from './outline.ts';
import { plainName, type StandIns, standInsFor } from './renames.ts';
import { Words } from './words.ts';

/** A function, and what to leave out of its fingerprints: its types, its logging and the named functions inside it. */
export interface ComparedFunction {
  fn: Fn;
  /** Its file and its name. */
  place: string;
  rewrite(node: Node): string | undefined;
}

/** A comparison and its opposite are one clause, since a condition is often turned round. */
const OPPOSITES: Record<string, string> = {
  '!=': '==',
  '!==': '==',
  '===': '==',
  '>=': '<',
  '<=': '<',
  '>': '<',
  'is not': 'is',
  'not in': 'in',
};

const SHORTEST_MOVED = 16;

export class OldCode {
  readonly words: Words;
  /** What stands in fingerprints for a name that is one side of a rename, or a new constant. */
  readonly #standIns: StandIns;
  readonly #outlines: Map<string, Outline>;
  /** All of the code, without white space. */
  readonly #text: string;
  readonly #statements = new Set<string>();
  readonly #clauses = new Set<string>();
  /** The statements under each `if`, `case` or function, and the words of each. */
  readonly #byHeading = new Map<string, Map<string, string>>();

  /** `roots` are the whole files, in both versions. */
  constructor(before: readonly ComparedFunction[], after: readonly ComparedFunction[], roots: Record<Side, Node[]>) {
    const nodesOf = (all: readonly ComparedFunction[]): Node[] => all.map(({ fn }) => fn.node);
    this.#standIns = standInsFor({ before: nodesOf(before), after: nodesOf(after) }, roots);
    this.#text = before.map(({ fn }) => fn.body.text.replace(/\s/g, '')).join('\n');
    this.words = new Words(before, after, this.#standIns);
    this.#outlines = new Map();
    for (const compared of before) {
      const outline = outlineOf(compared);
      this.#outlines.set(compared.place, outline);
      this.#add(outline, compared);
    }
  }

  /** The old version of an edited function. */
  outlineAt(place: string): Outline | undefined {
    return this.#outlines.get(place);
  }

  /** Whether a statement of this block is new there. Under a heading that is itself new, it may have come from anywhere. */
  isNewStatement(statement: Node, outline: Outline, compared: ComparedFunction): boolean {
    const known = this.#byHeading.get(this.#headingOf(outline, compared)) ?? this.#statements;
    return !known.has(this.#fingerprint(statement, compared));
  }

  /** Those of a block's new statements that add to the logic, and do not just say what one that they replace said. */
  withNewLogic(fresh: readonly Node[], outline: Outline, compared: ComparedFunction): Node[] {
    const adding = fresh.filter((each) => this.words.addsIn(each, compared));
    const old = adding.length > 0 ? (this.#byHeading.get(this.#headingOf(outline, compared)) ?? []) : [];
    const kept = new Set(outline.statements.map((each) => this.#fingerprint(each, compared)));
    const replaced = new Set([...old].flatMap(([print, words]) => (kept.has(print) ? [] : words)));
    return adding.filter(
      (each) => !replaced.has(this.words.in(each, compared).join()) || this.words.callsNewLogic(each),
    );
  }

  isKnownStatement(statement: Node, compared: ComparedFunction): boolean {
    // An expression may have moved into a helper that returns it.
    const returned = isReturn(statement) ? (valueIn(statement)?.text.replace(/\s/g, '') ?? '') : '';
    return (
      this.#statements.has(this.#fingerprint(statement, compared)) ||
      (returned.length >= SHORTEST_MOVED && this.#text.includes(returned))
    );
  }

  isNewHeading(outline: Outline, compared: ComparedFunction): boolean {
    return !this.#byHeading.has(this.#headingOf(outline, compared));
  }

  /** A clause that is only spelled anew, as with a helper's name for its variable, is not new. */
  isNewClause(clause: Node, compared: ComparedFunction): boolean {
    const addsLogic = this.words.addsDecision(compared) || this.words.addsIn(clause, compared);
    return addsLogic && !this.#clauses.has(this.#clauseKey(clause, compared));
  }

  #add(outline: Outline, compared: ComparedFunction): void {
    const heading = this.#headingOf(outline, compared);
    const known = this.#byHeading.get(heading) ?? new Map();
    this.#byHeading.set(heading, known);
    for (const statement of outline.statements) {
      const print = this.#fingerprint(statement, compared);
      known.set(print, this.words.in(statement, compared).join());
      this.#statements.add(print);
    }
    // What was returned or stored by itself may now be one clause of several.
    const values = outline.statements.flatMap((each) =>
      [valueIn(each) ?? [], field(each.children[0], 'value', 'right') ?? []].flat(),
    );
    for (const node of [...outline.conditions.map((each) => each.node), ...values])
      for (const clause of clausesOf(node)) this.#clauses.add(this.#clauseKey(clause.node, compared));
    for (const inner of outline.inner) this.#add(inner, compared);
  }

  #headingOf({ heading }: Outline, compared: ComparedFunction): string {
    return heading ? heading.map((node) => this.#fingerprint(node, compared)).join(' ') : compared.place;
  }

  #clauseKey(clause: Node, compared: ComparedFunction): string {
    const node = operandOfNot(clause) ?? clause;
    const { left, operator = '', right } = binaryOf(node) ?? {};
    if (!left || !right) return this.#fingerprint(node, compared);
    const [kind, sides] = [
      OPPOSITES[operator] ?? operator,
      [left, right].map((side) => this.#fingerprint(side, compared)),
    ];
    if (operator === '>' || operator === '<=') sides.reverse();
    return (kind === '==' ? sides.sort() : sides).join(` ${kind} `);
  }

  /** Without the blocks inside it, which are compared by themselves. */
  #fingerprint(root: Node, { rewrite }: ComparedFunction): string {
    return fingerprint(root, (node) => {
      if (node !== root && (isList(node) || blockOf(node))) return '{}';
      if (node.type === 'else_clause' || node.field === 'alternative')
        return /^(?:if|elif|else)/.test(node.type) ? '' : undefined;
      const standIn =
        rewrite(node) ?? (isName(node) ? (this.#standIns.get(node.text) ?? plainName(node.text)) : undefined);
      return typeof standIn === 'object' ? fingerprint(standIn) : standIn;
    });
  }
}
