import type { Project } from '../project.ts';

export const MANAGERS = [
  { name: 'uv', lock: 'uv.lock', install: 'uv sync --frozen', unlocked: 'uv sync' },
  { name: 'poetry', lock: 'poetry.lock', install: 'poetry install', unlocked: 'poetry install' },
  { name: 'pipenv', lock: 'Pipfile.lock', install: 'pipenv sync --dev', unlocked: 'pipenv install --dev' },
  { name: 'pdm', lock: 'pdm.lock', install: 'pdm sync', unlocked: 'pdm install' },
];
export const managerOf = (project: Project) =>
  project.upwards().flatMap((folder) => MANAGERS.filter(({ lock }) => folder.has(lock)))[0];
