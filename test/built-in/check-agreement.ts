// `npm run agreement -- [PROBLEM...] [--count N] [--precise N] [--seed S]`
// Runs every accepted solution against the reference on `--count` cases of each problem. On `--precise` cases it
// also compares their unrounded values with 45-digit arithmetic, and prints the worst error as a share of the
// rounding margin. It exits 1 on a disagreement or a share of 1 or more. agreement.test.ts runs a slice of both.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { findDisagreements, measureMargins } from './support/agreement.ts';
import { BUILT_INS } from './support/problems.ts';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    count: { type: 'string', default: '100000' },
    precise: { type: 'string', default: '10000' },
    seed: { type: 'string', default: 'agreement' },
  },
});
const names = BUILT_INS.map(({ name }) => name);
if (
  !positionals.every((name) => names.includes(name)) ||
  !(Number(values.count) > 0 && Number(values.precise) > 0)
) {
  console.error(`Name any of ${names.join(', ')}, and give --count and --precise as positive numbers.`);
  process.exit(2);
}

const workFolder = mkdtempSync(join(tmpdir(), 'judgekit-agreement-'));
try {
  for (const problem of BUILT_INS.filter(
    ({ name }) => positionals.length === 0 || positionals.includes(name),
  )) {
    const trial = { problem, seed: values.seed, workFolder };
    console.log(`${problem.name}: disagreements with the reference in ${values.count} cases`);
    for (const { name, inputs } of findDisagreements({ ...trial, count: Number(values.count) })) {
      console.log(`  ${name.padEnd(24)}${inputs.length}`);
      if (inputs.length === 0) continue;
      console.log(inputs.reduce((shortest, input) => (input.length < shortest.length ? input : shortest)));
      process.exitCode = 1;
    }
    console.log(`${problem.name}: worst error in ${values.precise} cases, as a share of the rounding margin`);
    for (const { name, share } of measureMargins({ ...trial, count: Number(values.precise) })) {
      console.log(`  ${name.padEnd(24)}${share.toPrecision(2)}`);
      if (!(share < 1)) process.exitCode = 1;
    }
  }
} finally {
  rmSync(workFolder, { recursive: true, force: true });
}
