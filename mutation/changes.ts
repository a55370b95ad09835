import type { Change, MutatedFile } from './change.ts';
import { parseSource } from './parse.ts';

const BOUNDARIES: Readonly<Record<string, string>> = { '<': '<=', '<=': '<', '>': '>=', '>=': '>' };

export async function listChanges({ grammar, text }: MutatedFile): Promise<Change[]> {
  return (await parseSource(grammar, text)).flatMap(({ type, children, start, end }): Change[] => {
    const [left, operator, right] = children;
    const other = BOUNDARIES[operator?.type ?? ''];
    if (!['binary_expression', 'comparison_operator'].includes(type) || other === undefined) return [];
    const to = `${left?.text} ${other} ${right?.text}`;
    return [{ mistake: 'boundary', start, end, to, choice: { start, end, form: 'value' } }];
  });
}
