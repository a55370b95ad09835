import { displayPath } from '../model/locations.ts';
import type { Counterexample } from '../model/report.ts';
import { formatCount, formatSize } from '../model/units.ts';

export function describeSaving(savedPath: string | null): string {
  return savedPath === null ? 'Add --save DIR to keep this case.' : `Saved as ${displayPath(savedPath)}`;
}

/** How a counterexample was shrunk, how surely it fails, and where it is kept. */
export function counterexampleNotes(counterexample: Counterexample): string[] {
  const { input, originalBytes, shrinkRuns, isFullyShrunk, flaky, savedPath, mayBeInvalid } = counterexample;
  const sizeBytes = Buffer.byteLength(input);
  const shrunk = `Shrunk from ${formatSize(originalBytes)} to ${formatSize(sizeBytes)} in ${formatCount(shrinkRuns, 'run')}.`;
  return [
    flaky && `It fails only sometimes: ${flaky.failures} of ${formatCount(flaky.runs, 'run')} on this input.`,
    sizeBytes < originalBytes && shrunk,
    !isFullyShrunk &&
      `${shrinkRuns === 0 ? 'It was not shrunk' : 'Shrinking ended early'}, so a smaller input may fail too.`,
    mayBeInvalid && 'This input comes from a guessed description, so it may break the statement.',
    describeSaving(savedPath),
  ].filter((note) => typeof note === 'string');
}
