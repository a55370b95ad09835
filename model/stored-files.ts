import type { Content } from './content.ts';
import type { TestCase } from './problem.ts';

export interface StoredFiles {
  readonly input: Content;
  readonly answer: Content | null;
}

/** What can be read of a case without running anything: to show it or learn from it, not to judge on it. */
export function findStoredFiles({ origin, copies }: TestCase): StoredFiles | null {
  if (origin.kind === 'stored') return origin;
  if (origin.kind === 'generated') return null;

  const [inputCopy, answerCopy] = [copies?.inputPath, copies?.answerPath].map((path): Content | undefined =>
    path ? { kind: 'file', path } : undefined,
  );
  const input = origin.input ?? inputCopy;
  return input === undefined ? null : { input, answer: origin.answer ?? answerCopy ?? null };
}

/** The files that hold stored cases. */
export function listCasePaths(cases: readonly TestCase[]): string[] {
  return cases
    .flatMap(({ origin }) => (origin.kind === 'stored' ? [origin.input, origin.answer] : []))
    .flatMap((content) => (content?.kind === 'file' ? [content.path] : []));
}
