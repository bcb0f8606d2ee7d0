import type { Project } from '../project.ts';

export const MANAGERS = [
  { name: 'uv', lock: 'uv.lock', install: 'uv sync --frozen', unlocked: 'uv sync' },
  { name: 'poetry', lock: 'poetry.lock', install: 'poetry install', unlocked: 'poetry install' },
  { name: 'pipenv', lock: 'Pipfile.lock', install: 'pipenv sync --dev', unlocked: 'pipenv install --dev' },
  { name: 'pdm', lock: 'pdm.lock', install: 'pdm sync', unlocked: 'pdm install' },
];

/** Of two lockfiles, the one that CI does not run with is a leftover. */
export function managerOf(project: Project): (typeof MANAGERS)[number] | undefined {
  const folders = project.upwards();
  const found = folders
    .map((folder) => MANAGERS.filter(({ lock }) => folder.has(lock)))
    .find((each) => each.length > 0);
  const runsInCi = ({ name }: { name: string }): boolean | undefined =>
    folders.at(-1)?.mentions(new RegExp(`\\b${name} run `), '.github/workflows/*.{yml,yaml}');
  return found?.find(runsInCi) ?? found?.[0];
}
