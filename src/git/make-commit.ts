import type { Repository } from './repository.ts';
import { git, OUR_IDENTITY } from './run.ts';

/** `entry` is a side of a `TreeChange`, and mode 000000 takes the path out. */
export type NewFile = { path: string; entry: string } | { path: string; mode: string; bytes: Buffer };

interface NewCommit {
  parent: string | undefined;
  files: readonly NewFile[];
  /** The tree has just these files, and none of the parent's. */
  startsEmpty?: boolean;
  message: string;
}

/** fast-import wants a branch to commit to. It is reset before the end, so it is never written. */
const NO_BRANCH = 'refs/receipt-check/never-written';

/** Makes a commit that no ref points to. It takes one git process and no index, however many files there are. */
export async function makeCommit(
  repository: Repository,
  { parent, files, startsEmpty, message }: NewCommit,
): Promise<{ commit: string; tree: string }> {
  // A file may be going to make way for a folder of the same name.
  const removalsFirst = [...files.filter(isRemoval), ...files.filter((file) => !isRemoval(file))];
  const script = [
    `commit ${NO_BRANCH}\nmark :1\ncommitter ${OUR_IDENTITY.GIT_COMMITTER_NAME} <${OUR_IDENTITY.GIT_COMMITTER_EMAIL}> now\n`,
    ...data(Buffer.from(`${message}\n`)),
    parent ? `from ${parent}\n` : '',
    startsEmpty ? 'deleteall\n' : '',
    ...removalsFirst.flatMap(commandFor),
    `\nget-mark :1\nls :1 ""\nreset ${NO_BRANCH}\n\ndone\n`,
  ];
  const answer = await git(repository, ['fast-import', '--quiet', '--done', '--date-format=now'], {
    input: Buffer.concat(script.map((piece) => Buffer.from(piece))),
    // Or else a file that is renamed by case alone would keep its name.
    config: [['core.ignoreCase', 'false']],
  });
  const [commit = '', _mode, _type, tree = ''] = answer.split(/\s/);
  return { commit, tree };
}

function isRemoval(file: NewFile): boolean {
  return 'entry' in file && file.entry.startsWith('000000');
}

function commandFor(file: NewFile): (string | Buffer)[] {
  const path = `"${file.path.replace(/["\\]/g, '\\$&').replaceAll('\n', '\\n')}"`;
  if ('bytes' in file) return [`M ${file.mode} inline ${path}\n`, ...data(file.bytes)];
  return [isRemoval(file) ? `D ${path}\n` : `M ${file.entry} ${path}\n`];
}

function data(bytes: Buffer): (string | Buffer)[] {
  return [`data ${bytes.length}\n`, bytes, '\n'];
}
