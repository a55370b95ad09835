import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { judgekitJson } from '../support/judgekit.ts';
import { ADD, statement, sumProblem } from '../support/sum-problem.ts';

const FILES = { 'tests/1.in': '1 2\n', 'tests/1.out': '3\n', 'statement.md': statement('2 2', '4') };

test.each(Object.entries(FILES))('%s in UTF-16 is named, and no solution is blamed', async (name, text) => {
  const cwd = sumProblem('', { ...FILES, 'sol.sh': ADD });
  writeFileSync(join(cwd, name), `\ufeff${text}`, 'utf16le');
  const { report, exitCode } = await judgekitJson(['test', 'sol.sh'], { cwd });
  expect(exitCode).toBe(2);
  expect(JSON.stringify(report)).toMatch(new RegExp(`${name} is [^"]*Save it as UTF-8`));
});

test('a no-break space in judgekit.yaml is named', async () => {
  const { report } = await judgekitJson(['verify'], { cwd: sumProblem('name:\u00a0Sum\ninput: a:0..9') });
  expect(report.error).toMatch(/line 2.*no-break/s);
});
