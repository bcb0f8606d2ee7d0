import { formatCommand } from '../../text/command-line.ts';
import type { Project } from '../project.ts';
import type { Runner, Toolchain } from '../runner.ts';

const PROJECTS = '**/*.{cs,fs,vb}proj';
const IS_FOR_TESTS = /Microsoft\.NET\.Test\.Sdk|MSTest|xunit|NUnit|TUnit|IsTestProject/i;
const SETTINGS = '**/{*.{cs,fs,vb}proj,Directory.*.{props,targets}}';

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
    const start = ['dotnet', 'test', ...(choosesPlatform(project) ? ['--project'] : [])];
    return tests.map((path) => formatCommand([...start, path])).join(' && ') || 'dotnet test';
  },
  formIn(project) {
    const isBridged = project.mentions(/<TestingPlatformDotnetTestSupport>\s*true/i, SETTINGS);
    if (!choosesPlatform(project) && !isBridged) return dotnet;
    const forms = choosesPlatform(project) ? ON_PLATFORM : THROUGH_VSTEST;
    return project.mentions(/xunit\.v3/i, SETTINGS) ? forms.xunit : forms.others;
  },
  report: '**/TestResults/*.trx',
  flags: '--logger trx',
  drops:
    / (?:--logger|-l)[ :=](?:"trx[^"]*"|'trx[^']*'|trx\S*)| --report-(?:xunit-)?trx(?!\S)| --results-directory[ =](?:"[^"]*"|\S+)/g,
};

function choosesPlatform(project: Project): boolean {
  return project.mentions(/"runner"\s*:\s*"Microsoft\.Testing\.Platform"/i, 'global.json');
}

/** Microsoft.Testing.Platform has no loggers. xUnit.net writes TRX by itself there, and the others through an extension. */
function platformForms(dashes: string): Record<'xunit' | 'others', Runner> {
  const needs = (project: Project): string | false =>
    !project.mentions(/Extensions\.TrxReport|MSTest\.Sdk|"MSTest"|TUnit/i, SETTINGS) &&
    'Add the package Microsoft.Testing.Extensions.TrxReport to each test project.';
  return {
    xunit: { ...dotnet, flags: `${dashes}--report-xunit-trx` },
    others: { ...dotnet, flags: `${dashes}--report-trx`, needs },
  };
}

const ON_PLATFORM = platformForms('');
const THROUGH_VSTEST = platformForms('-- ');
