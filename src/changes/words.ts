/**
 * What code says, apart from how it is arranged: its calls, fields, values, arithmetic and decisions. A refactor, a rename or
 * a new wording moves these words about, and only a change of logic adds one.
 */

import { isIf, logicalOf } from '../languages/blocks.ts';
import { subtract, tally } from '../results/lists.ts';
import { binaryOf, callOf, isName, literalOf, stringOf } from '../syntax/shapes.ts';
import { descendants, type Node } from '../syntax/tree.ts';
import { isAside } from './asides.ts';
import type { ComparedFunction } from './old-code.ts';
import { plainName, type StandIns } from './renames.ts';

const DECISION = '<decision>';
/** Every way to go through a collection is this one word, which a function says at most once. */
const EACH = '<each>';
const WORDING = '<wording>';

const DECIDES =
  /^(?:(?:ternary|conditional)_expression|if_clause|switch_(?:case|label)|(?:expression|type|communication)_case|case_clause|match_arm|(?:catch|except)_clause)$/;
const SELECTS = /^(?:filter|find|findindex|some|every|any|all|includes|contains)$/;
const ITERATES =
  /^(?:(?:flat)?map|foreach|reduce|iter|stream|collect|range|enumerate|items|entries|keys|values|len|length|list|join|sum)$/;
const LOOPS = /^(?:for|enhanced_for|while)_/;
const ARITHMETIC = /^(?:[-+*/%]|\*\*|\/\/)(?==?$)/;
/** A helper that is split off often needs one of these to return. */
const NEUTRAL = /^(?:0|1|true|false)$/;
/** `?? ''` is what a type checker asks for, where a value is known to be there. */
const BLANK = /^(?:''|""|\[\]|\{\})$/;
const MEMBER = /property_identifier|^field_identifier$/;
/** A helper that is split off gains a few words of its own, for its parameters and its errors. */
const OWN_SHARE = 1 / 5;

/** The `add` of `add(item)` and of `cart.add(item)`. */
function isCalled(node: Node): boolean {
  const call = node.parent?.field === 'function' ? node.parent.parent : node.parent;
  return isName(node) && node.field !== 'object' && callOf(call)?.name === node.text;
}

export class Words {
  readonly #standIns: StandIns;
  /** The functions that the PR adds. To call one says only as much as that function does. */
  readonly #helpers: Map<string, ComparedFunction>;
  readonly #added = new Map<ComparedFunction, Set<string>>();
  readonly #borrowers = new Set<ComparedFunction>();

  constructor(before: readonly ComparedFunction[], after: readonly ComparedFunction[], standIns: StandIns) {
    this.#standIns = standIns;
    const oldNames = new Set(before.map(({ fn }) => fn.name));
    this.#helpers = new Map(after.flatMap((each) => (oldNames.has(each.fn.name) ? [] : [[each.fn.name, each]])));
    const wordsOf = (compared: ComparedFunction): string[] => {
      const words = compared.fn.statements.flatMap((each) => this.in(each, compared));
      return words.filter((word) => word !== EACH).concat(words.includes(EACH) ? EACH : []);
    };
    const [was, is] = [new Map<string, string[]>(), new Map<string, string[]>()];
    for (const each of before) was.set(each.place, [...(was.get(each.place) ?? []), ...wordsOf(each)]);
    for (const each of after) is.set(each.place, [...(is.get(each.place) ?? []), ...wordsOf(each)]);
    // What one function gains may have come from another.
    const surplus = tally(subtract([...is.values()].flat(), [...was.values()].flat()));
    for (const each of after) {
      const gained = subtract(is.get(each.place) ?? [], was.get(each.place) ?? []);
      this.#added.set(each, new Set(gained.filter((word) => surplus.has(word))));
      // Code that is split off is mostly reshaped too, with early returns for its conditions and messages of its own.
      const telling = gained.filter((word) => ![DECISION, EACH, WORDING].includes(word) && !NEUTRAL.test(word));
      const own = [...tally(telling)].reduce((sum, [word, count]) => sum + Math.min(count, surplus.get(word) ?? 0), 0);
      if (own < OWN_SHARE * telling.length) this.#borrowers.add(each);
    }
  }

  /** Nearly all that the function gains, other functions have lost. */
  isMostlyBorrowed(compared: ComparedFunction): boolean {
    return this.#borrowers.has(compared);
  }

  addsAny(compared: ComparedFunction): boolean {
    return [...(this.#added.get(compared) ?? [])].some((word) => !NEUTRAL.test(word));
  }

  addsDecision(compared: ComparedFunction): boolean {
    return Boolean(this.#added.get(compared)?.has(DECISION));
  }

  /** Whether this part of a function holds a word that the function gains. */
  addsIn(part: Node, compared: ComparedFunction): boolean {
    const added = this.#added.get(compared);
    return this.in(part, compared).some((word) => added?.has(word)) || this.callsNewLogic(part);
  }

  callsNewLogic(part: Node): boolean {
    return descendants(part).some((node) => {
      const helper = isCalled(node) && this.#helpers.get(node.text);
      return helper && this.addsAny(helper) && !this.isMostlyBorrowed(helper);
    });
  }

  in(root: Node, { rewrite }: ComparedFunction): string[] {
    const counts = (node: Node): boolean =>
      rewrite(node) !== '' && !(/statement$|^call$/.test(node.type) && isAside(node));
    const nodes = counts(root) ? descendants(root, counts).filter(counts) : [];
    return nodes.flatMap((node) => this.#wordAt(node) ?? []);
  }

  #wordAt(node: Node): string | undefined {
    const { type, text, parts } = node;
    if (isName(node)) return this.#helpers.has(text) ? undefined : this.#nameAt(node);
    const { operator, right } = binaryOf(node) ?? {};
    if (operator === '??') return BLANK.test(right?.text ?? '') ? undefined : DECISION;
    if (BLANK.test(text) && binaryOf(node.parent ?? node)?.operator === '??') return undefined;
    if (isIf(node) || logicalOf(node) || DECIDES.test(type)) return DECISION;
    if (LOOPS.test(type)) return EACH;
    if (/binary|assignment/.test(type)) return ARITHMETIC.exec(parts[1]?.type ?? '')?.[0];
    if (/^(?:\w*string(?:_literal)?|regex)$/.test(type))
      return /^"[\w-]+"$/.test(literalOf(node) ?? '') ? plainName(stringOf(node) ?? '') : WORDING;
    const literal = parts.length === 0 ? literalOf(node) : undefined;
    return literal === 'null' ? undefined : literal;
  }

  /** A variable or a qualifier says nothing of its own. Nor does `RATES.gold`, which names a value. */
  #nameAt(node: Node): string | undefined {
    const standIn = this.#standIns.get(node.text);
    if (typeof standIn === 'object') return this.#wordAt(standIn);
    if (!isCalled(node) && !MEMBER.test(node.type) && !/^(?:attribute|field)$/.test(node.field ?? '')) return undefined;
    if (!isCalled(node) && /^[A-Z_]{2,50}\./.test(node.parent?.text ?? '')) return undefined;
    const name = standIn ?? plainName(node.text);
    return SELECTS.test(name) ? DECISION : ITERATES.test(name) ? EACH : name;
  }
}
