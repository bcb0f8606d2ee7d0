import type { Emit, FailureText, ReportFormat, ReportNotes } from '../format.ts';
import { checkedSuiteName, detached } from '../rows.ts';
import { LatestTime } from '../written.ts';
import { decodeValue } from './byte-text.ts';
import { rootElementOf } from './root.ts';
import { type Element, Slicer, type Vocabulary } from './slices.ts';
import { xmlStream } from './stream.ts';

/** A Java method has at most 255 parameters. */
const MOST_LEAVES = 300;

/** A container, with its texts and marks. The containers inside it are not kept. */
export class XmlNode {
  readonly name: string;
  readonly parent: XmlNode | undefined;
  readonly leaves: XmlNode[] = [];
  /** Whether a failed row came from somewhere inside. */
  holdsFailure = false;
  readonly #element: Element;

  constructor(element: Element, parent: XmlNode | undefined) {
    this.name = element.name;
    this.parent = parent;
    this.#element = element;
  }

  /** An attribute's value, or ''. */
  get(attribute: string): string {
    const { attributes, time } = this.#element;
    return decodeValue(attributes[attribute] ?? (attribute === 'time' ? (time ?? '') : ''));
  }

  /** An attribute that becomes part of many ids. */
  groupName(attribute: string): string {
    return checkedSuiteName(this.get(attribute));
  }

  get text(): string {
    return decodeValue(this.#element.text);
  }

  leaf(name: string): XmlNode | undefined {
    return this.leaves.find((leaf) => leaf.name === name);
  }

  /** The texts of the leaves with these names. */
  failure(summary: string, trace: string): FailureText {
    return { summary: detached(this.leaf(summary)?.text ?? ''), text: detached(this.leaf(trace)?.text ?? '') };
  }
}

export interface TreeReader {
  /** Called for each container as it ends, so after those inside it. */
  close(node: XmlNode): void;
  /** The times that a container or a leaf gives of the run. */
  timesOf(node: XmlNode): string[];
  end(): ReportNotes;
}

/** A format that is read one container at a time. */
export function treeFormat(
  vocabulary: Vocabulary,
  start: (emit: Emit, failuresWanted: number) => TreeReader,
): ReportFormat {
  return {
    recognises: (head) => vocabulary.roots.includes(rootElementOf(head)?.name ?? ''),

    open(emit, failuresWanted) {
      const open: XmlNode[] = [];
      const written = new LatestTime();
      const reader = start((row) => {
        if (row.status === 'failed') for (const node of open) node.holdsFailure = true;
        emit(row);
      }, failuresWanted);
      const closeTo = (depth: number): void => {
        for (const node of open.slice(depth).reverse()) {
          open.pop();
          reader.close(node);
        }
      };
      const visit = (element: Element): void => {
        if (open.length > element.depth) closeTo(element.depth);
        const node = new XmlNode(element, open.at(-1));
        for (const time of reader.timesOf(node)) written.add(time);
        if (vocabulary.elements.get(node.name) === 'container') open.push(node);
        else if (node.parent && node.parent.leaves.length < MOST_LEAVES) node.parent.leaves.push(node);
      };
      return xmlStream(new Slicer(vocabulary, visit, Number.POSITIVE_INFINITY), () => {
        closeTo(0);
        return { ...reader.end(), written: written.value };
      });
    },
  };
}
