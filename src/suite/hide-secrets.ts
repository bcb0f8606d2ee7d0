import type { Job } from '../job/job.ts';
import { vetSecrets } from '../job/vet.ts';
import { ifPresent, isWriteDenied, readPieces, writeAtomically } from '../os/files.ts';
import { withTightHeap } from '../os/heap.ts';
import { surveySecrets, withoutSecrets } from '../reports/secrets.ts';

/**
 * Takes the secrets out of reports where they lie, so that all that is read, hashed, clipped or copied afterwards has
 * none. A report without any is not touched. Gives those that hold one and are not ours to write, as a container's may be.
 */
export async function hideSecretsInReports(job: Job, files: readonly string[]): Promise<string[]> {
  const { secrets } = job;
  await vetSecrets(job);
  const survey = (): string[] => {
    const { finder } = secrets;
    return files.filter((file) => {
      const found = withTightHeap(() => ifPresent(() => surveySecrets(readPieces(file), finder)));
      secrets.add(found?.declared ?? []);
      return found?.holdsAny;
    });
  };
  const known = secrets.values.length;
  const holding = survey();
  await vetSecrets(job);
  return (secrets.values.length > known ? survey() : holding).filter((file) => !rewrite(job, file));
}

function rewrite({ secrets }: Job, file: string): boolean {
  try {
    writeAtomically(file, (write) => {
      for (const piece of withoutSecrets(readPieces(file), secrets.finder)) write(piece);
    });
    return true;
  } catch (error) {
    if (isWriteDenied(error)) return false;
    throw error;
  }
}
