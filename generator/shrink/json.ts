import { type Candidate, type Progress, sweepChunks } from './progress.ts';

const PATIENCE = 16;

/** Null unless the text is a JSON object or array. */
export function parseJson(text: string): unknown {
  try {
    return /^[[{]/.test(text) ? JSON.parse(text) : null;
  } catch {
    return null;
  }
}

/** The arrays in a JSON value, by how deep they lie. */
function groupArraysByDepth(root: unknown): unknown[][][] {
  const levels: unknown[][][] = [];
  for (let values = [root]; values.length > 0; ) {
    levels.push(values.filter((value) => Array.isArray(value)));
    values = values.flatMap((value) =>
      typeof value === 'object' && value !== null ? Object.values(value) : [],
    );
  }
  return levels;
}

/** Deletes items from all the arrays at one depth together, and then from each of them alone. */
export async function deleteJsonItems(progress: Progress<Candidate>): Promise<void> {
  const levels = (): unknown[][][] => groupArraysByDepth(parseJson(progress.best.text));
  for (const [depth, arrays] of levels().entries()) {
    for (let only = -1; only < Math.min(arrays.length, PATIENCE); only++) {
      const chosen = (root: unknown): unknown[][] =>
        (groupArraysByDepth(root)[depth] ?? []).filter((_, index) => only < 0 || index === only);
      const length = (): number => chosen(parseJson(progress.best.text))[0]?.length ?? 0;
      const change = (start: number, count: number): Promise<boolean> => {
        const root = parseJson(progress.best.text);
        for (const array of chosen(root)) array.splice(start, count);
        return progress.offer({ text: `${JSON.stringify(root)}\n` });
      };
      await sweepChunks({ length, largest: Math.ceil(length() / 2), patience: PATIENCE, change });
    }
  }
}
