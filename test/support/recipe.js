import { TrackedFiles } from '../../src/git/tracked.ts';
import { readJobs } from '../../src/init/ci/workflows.ts';
import { needsOf } from '../../src/init/needs.ts';
import { aboutTestsNotRun } from '../../src/init/readiness.ts';
import { findRecipe } from '../../src/init/recipe.ts';
import { findTestFiles } from '../../src/init/test-files.ts';
import { loadShellGrammar } from '../../src/runners/commands/shell.ts';
import { projectAt } from '../../src/runners/project.ts';
import { scratch } from './process.js';
import { Project } from './project.js';

/** What `init` makes of a project with these files, on a machine that has `env` and nothing else. */
export async function recipeOf(files, runner, env = {}, untracked = {}) {
  await loadShellGrammar();
  const project = projectAt(
    { env, signal: new AbortController().signal },
    new Project(scratch()).write({ ...files, ...untracked }).dir,
  );
  const tracked = new TrackedFiles(
    Object.keys(files)
      .map((path) => `H ${path}\0`)
      .join(''),
  );
  const testFiles = findTestFiles(project, tracked);
  const recipe = await findRecipe({ project, jobs: readJobs(project, []), tracked, testFiles }, runner);
  if (!recipe) return undefined;
  const [notRun] = aboutTestsNotRun(recipe, testFiles);
  return { ...recipe.parts[0], ...recipe, ...needsOf(project, recipe, tracked), notRun };
}
