import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readReply } from '../../judge/custom-grader.ts';
import { textContent } from '../../model/content.ts';
import type { Execution } from '../../model/execution.ts';
import { damaged } from '../support/damage.ts';

const SEEDED = { seed: 1, numRuns: 300 };
const VERDICTS = { AC: 'AC', WA: 'WA', TLE: 'TLE', RTE: 'RE', MLE: 'MLE', OLE: 'OLE' };
const REFUSAL = expect.stringContaining('not a verdict and a score');

function read(text: string, code = 0) {
  return readReply({ ending: { kind: 'exited', code }, output: textContent(text), stderr: '' } as Execution);
}

test("a grader's verdict and score are read back, unless it failed", () => {
  const property = fc.property(
    fc.constantFrom(...Object.entries(VERDICTS)),
    fc.integer().map((eighths) => eighths / 8),
    fc.constantFrom(
      (score: number) => `${score}`,
      (score: number) => score.toFixed(6),
      (score: number) =>
        score
          .toFixed(3)
          .replace(/^0|0+$/g, '')
          .replace(/^\.$/, '0.'),
    ),
    fc.constantFrom(' ', '\t', '  ', '\n'),
    fc.constantFrom('', '\n', '\r\n', ' \n\n'),
    ([code, verdict], score, write, gap, end) => {
      const text = code + gap + write(score) + end;
      expect(read(text)).toEqual({ verdict, score });
      expect(read(text, 3)).toContain('code 3');
      expect(read(text.replace(code, 'JE'))).toBe('gave the verdict JE.');
    },
  );
  fc.assert(property, SEEDED);
});

test.each(['AC', 'WA', 'RTE', 'JE'] as const)('a damaged %s is refused, or read as it stands', (code) => {
  const property = fc.property(damaged(`${code} 12.5\n`), (text) => {
    const reply = read(text);
    if (typeof reply === 'string') {
      expect(reply).toMatch(/not a verdict and a score|the verdict JE/);
      return;
    }

    const [word, score, ...rest] = text.trim().split(/\s+/);
    expect([word, rest]).toEqual([code, []]);
    expect(reply).toEqual({ verdict: VERDICTS[code as keyof typeof VERDICTS], score: Number(score) });
  });
  fc.assert(property, SEEDED);
});

test('a score that no number can hold is refused', () => {
  const property = fc.property(
    fc.constantFrom('', '-'),
    fc.integer({ min: 309, max: 2000 }),
    (sign, count) => {
      expect(read(`AC ${sign}${'9'.repeat(count)}\n`)).toEqual(REFUSAL);
    },
  );
  fc.assert(property, SEEDED);
});

test('a second reply is refused, however much blank space comes before it', () => {
  const blank = fc.constantFrom(' ', '\n', '\u00a0', '\u3000');
  const property = fc.property(fc.constantFrom('', '\ufeff'), blank, fc.nat(2000), (start, space, count) => {
    expect(read(`${start}AC 10${space.repeat(count)}WA 0\n`)).toEqual(REFUSAL);
  });
  fc.assert(property, SEEDED);
});
