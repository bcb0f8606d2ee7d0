export interface IniEntry {
  section: string;
  name: string;
  /** With the lines that continue it, blank ones too, so that each keeps its distance from `line`. */
  value: string;
  line: number;
}

/** As much of INI as Python's tools use. */
export function readIni(text: string): IniEntry[] {
  const entries: IniEntry[] = [];
  let section = '';
  for (const [index, whole] of text.split(/\r?\n/).entries()) {
    const line = /^\s*;/.test(whole) ? '' : whole.replace(/(?:^|\s)#.*/, '');
    const heading = /^\[([^\]]+)\]/.exec(line)?.[1];
    const [, name, value = ''] = /^([\w.-]+)\s*=(.*)/.exec(line) ?? [];
    const last = entries.at(-1);
    if (heading) section = heading;
    else if (name) entries.push({ section, name, value, line: index + 1 });
    else if (last) last.value += `\n${line}`;
  }
  return entries;
}
