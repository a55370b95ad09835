import type { CheckResult, Comparison } from '../model/comparison.ts';
import { type Content, readContentText } from '../model/content.ts';
import { printable } from '../model/printable.ts';

export async function compare(
  expected: Content,
  actual: Content,
  comparison: Comparison,
): Promise<CheckResult> {
  if (comparison.rules !== 'judgekit')
    return { kind: 'checker-failed', message: `The ${comparison.rules} rules are not supported.` };
  const { tolerance, mode = tolerance ? 'tokens' : 'lines', ignoreCase } = comparison;
  const [wanted = [], got = []] = [expected, actual].map((content) => {
    const text = ignoreCase ? readContentText(content).toLowerCase() : readContentText(content);
    if (mode === 'exact') return [text];
    if (tolerance) return text.match(/[[\]{},:]|[^\s[\]{},:]+/g) ?? [];
    if (mode === 'tokens') return text.match(/\S+/g) ?? [];
    const lines = text
      .trimEnd()
      .split('\n')
      .map((line) => line.trimEnd());
    return mode === 'lines' ? lines : lines.sort();
  });
  for (let index = 0; index < Math.max(wanted.length, got.length); index += 1) {
    const [left = '', right = ''] = [wanted[index], got[index]];
    const bound = Math.max(
      Number(tolerance?.absolute ?? 0),
      Number(tolerance?.relative ?? 0) * Math.abs(Number.parseFloat(left)),
    );
    if (
      left === right ||
      (tolerance &&
        /[.e]/i.test(left + right) &&
        right !== '' &&
        Math.abs(Number(left) - Number(right)) <= bound * (1 + 1e-9))
    )
      continue;
    return {
      kind: 'rejected',
      message: printable(`item ${index + 1}: expected ${left.slice(0, 60)}, got ${right.slice(0, 60)}`),
    };
  }
  return { kind: 'accepted' };
}
