/**
 * Each version of node:test spells a test's name in its own way, and earlier releases took ids as they were spelt. To
 * check their claims, a test keeps those spellings until its id is masked, in one string and with tabs between them.
 */

export const EARLIER_SPELLINGS = ['asWritten', 'node26', 'node20', 'node22'] as const;
export type Spelling = (typeof EARLIER_SPELLINGS)[number];

/** One that is absent is the same as the id. */
export type Spellings = Partial<Record<Spelling, string>>;

/** Goes up whenever a release gives some test another id, so that results recorded before are not taken for a base's. */
export const IDS_REVISION = 2;

export function withSpellings(id: string, spellings: Spellings, normalise: (id: string) => string): string {
  let all = normalise(id);
  for (const name of EARLIER_SPELLINGS) all += spellings[name] ? `\t${normalise(spellings[name])}` : '\t';
  return all;
}

export function hasSpellings(id: string): boolean {
  return id.includes('\t');
}

/** Today's id comes first. */
export function spellingsOf(id: string): string[] {
  const all = id.split('\t');
  return all.map((each) => each || (all[0] ?? ''));
}

/** One earlier spelling, or else today's id. */
export function spelt(id: string, spelling?: Spelling): string {
  if (!hasSpellings(id)) return id;
  return spelling ? (spellingsOf(id)[EARLIER_SPELLINGS.indexOf(spelling) + 1] ?? '') : id.slice(0, id.indexOf('\t'));
}
