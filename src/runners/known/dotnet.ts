import { formatCommand } from '../../text/command-line.ts';
import type { Runner, Toolchain } from '../runner.ts';

const PROJECTS = '**/*.{cs,fs,vb}proj';
const IS_FOR_TESTS = /Microsoft\.NET\.Test\.Sdk|MSTest|xunit|NUnit|IsTestProject/i;

const toolchain: Toolchain = {
  tests: { files: ['**/*Test{,s}.cs'], declaration: /^[ \t]*\[(?:Fact|Theory|Test|TestMethod)\b/gm },
  install: (project) => ({
    steps: [
      {
        uses: 'actions/setup-dotnet@v5',
        with: project.has('global.json') ? { 'global-json-file': 'global.json' } : { 'dotnet-version': '10.x' },
      },
    ],
    setup: project.has('*.{sln,slnx,csproj,fsproj,vbproj}') ? 'dotnet restore' : undefined,
    leaves: ['TestResults/', 'obj/'],
  }),
};

export const dotnet: Runner = {
  name: 'dotnet',
  toolchain,
  starts: /dotnet test/,
  isUsedBy: (project) => project.has('*.sln{,x}') || project.mentions(IS_FOR_TESTS, PROJECTS),
  usual(project) {
    // It finds a solution or a project by itself only if the folder holds just one.
    if (project.find('*.{sln,slnx,csproj,fsproj,vbproj}').length === 1) return 'dotnet test';
    const tests = project.find(PROJECTS).filter((path) => IS_FOR_TESTS.test(project.read(path) ?? ''));
    return tests.map((path) => formatCommand(['dotnet', 'test', path])).join(' && ') || 'dotnet test';
  },
  report: '**/TestResults/*.trx',
  flags: '--logger trx',
  drops: / (?:--logger|-l)[ :=](?:"trx[^"]*"|'trx[^']*'|trx\S*)| --results-directory[ =](?:"[^"]*"|\S+)/g,
};
