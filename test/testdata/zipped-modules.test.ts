import { existsSync } from 'node:fs';
import { strToU8, zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { makeFolder } from '../support/folder.ts';
import { judgekitJson } from '../support/judgekit.ts';

test.runIf(process.platform === 'linux')(
  "a zipped problem's modules are confined, and give the cases of its folder",
  async () => {
    const mark = `${makeFolder()}/mark`;
    const files = {
      'judgekit.yaml': 'generator: gen.ts\nreference: ref.ts\ngroups: { all: { count: 3 } }\n',
      'gen.ts': 'export default (draw) => String(draw.integer(1, 1000));',
      'ref.ts': `import fs from 'node:fs';
      export default (input) => { try { fs.writeFileSync('${mark}', ''); } catch {} return String(2 * Number(input)); };`,
    };
    const zip = zipSync(
      Object.fromEntries(Object.entries(files).map(([name, text]) => [name, strToU8(text)])),
    );
    const cwd = makeFolder({ 'problem.zip': zip, 'sol.sh': 'echo 0' });
    const casesOf = async (problem) => {
      const { report } = await judgekitJson(['test', 'sol.sh', '-p', problem, '--no-cache'], { cwd });
      return report.solutions[0].cases.map(({ detail }) => [
        Number(detail.input.text),
        Number(detail.expected.text),
      ]);
    };
    const zipped = await casesOf('problem.zip');
    expect(zipped.map(([input, answer]) => answer / input)).toEqual([2, 2, 2]);
    expect(existsSync(mark)).toBe(false);
    expect(await casesOf(makeFolder(files))).toEqual(zipped);
    expect(existsSync(mark)).toBe(true);
  },
);
