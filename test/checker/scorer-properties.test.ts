import fc from 'fast-check';
import { expect, test } from 'vitest';
import { SCORER } from '../../checker/protocols/scorer.ts';
import { textContent } from '../../model/content.ts';

test("a scorer's last score is read with every digit, from either stream", () => {
  const other = fc.constantFrom('', 'turn 7', 'Score = 5', 'best score = 9 so far', '得分');
  const property = fc.property(
    fc.bigInt(1n, 10n ** 20n),
    fc.constantFrom('Score = ', 'score=', '\tSCORE  = '),
    fc.array(other),
    fc.constantFrom('\n', '\r\n'),
    fc.boolean(),
    (score, lead, above, end, usesStderr) => {
      const text = [...above, `${lead}${score}`, 'done', ''].join(end);
      const [stdout, stderr] = usesStderr ? ['', text] : [text, ''];
      const result = SCORER.read({ code: 0, stdout: textContent(stdout), stderr, files: {}, worth: 1 });

      expect(result).toMatchObject({ kind: 'accepted', points: Number(score) });
      const { points, exactPoints } = result as { points: number; exactPoints?: string };
      expect(exactPoints ?? `${points}`).toBe(`${score}`);
    },
  );
  fc.assert(property, { seed: 1 });
});
