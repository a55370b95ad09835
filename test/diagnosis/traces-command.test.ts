import { join } from 'node:path';
import { expect } from 'vitest';
import { makeFolder } from '../support/folder.ts';
import { judgekitJson } from '../support/judgekit.ts';
import { testWith } from '../support/toolchains.ts';

// The command shortens the paths in a trace, which the readers must then lead back to the files.
const PROGRAMS = [
  ['python3', '解 (1).py', 'cells = []\ncells[0]\n'],
  ['node', '解 (1).mjs', 'const cells = Buffer.alloc(1);\ncells.readInt32LE(0);\n'],
  ['node', '解 (1).ts', 'const cells: Buffer = Buffer.alloc(1);\ncells.readInt32LE(0);\n'],
  ['go', '解 (1).go', 'package main\nfunc main() { var cells []int; cells[0] = 1 }\n'],
  ['javac', '解 (1).java', 'public class A {\npublic static void main(String[] a) { a[0] = ""; } }\n'],
  ['rustc', '解 (1).rs', 'fn main() {\nVec::<u8>::new().drain(..5); }\n'],
];

for (const [tool, name, text] of PROGRAMS) {
  testWith(tool)(
    `test names the line of ${name} below the working folder`,
    async () => {
      const file = join('题 目', name);
      const cwd = makeFolder({ [file]: text, 'cases/1.in': '1\n', 'cases/1.ans': '1\n' });
      const { report } = await judgekitJson(['test', file, '-p', 'cases', '--diagnose'], { cwd });
      expect(report.solutions[0].cases[0].diagnosis).toMatchObject({ kind: 'out-of-bounds', file, line: 2 });
    },
    120_000,
  );
}
