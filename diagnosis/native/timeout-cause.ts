import type { Diagnosis, DiagnosisKind } from '../../model/diagnosis.ts';

/** These send a program into a loop that its source does not have. */
const LOOPING_KINDS: readonly DiagnosisKind[] = ['missing-return', 'bad-comparator', 'dangling'];
/** A fault this close to the slow line may be what keeps its loop going, as in `i * i <= n`. */
const NEARBY_LINES = 3;

export function explainsTimeout({ kind, isPossible }: Diagnosis): boolean {
  return !isPossible && LOOPING_KINDS.includes(kind);
}

/** The cause of a TLE, given a fault that may have nothing to do with it, and what sampling showed. */
export function weighFault(fault: Diagnosis, sampled: Diagnosis | null): Diagnosis {
  if (sampled === null) return { ...fault, isPossible: true };
  // The checked build has larger frames, so its stack proves nothing.
  if (sampled.kind !== 'slow' || fault.kind === 'recursion') return sampled;

  const distance = Math.abs((fault.line ?? Number.NaN) - (sampled.line ?? Number.NaN));
  if (fault.file === sampled.file && distance <= NEARBY_LINES)
    return { ...fault, isPossible: true, message: `${fault.message}; the time goes to line ${sampled.line}` };

  if (fault.isPossible || fault.file === undefined) return sampled;
  const message = `${sampled.message}; another fault is at ${fault.file}:${fault.line} (${fault.title})`;
  return { ...sampled, message };
}
