import { execFileSync } from 'node:child_process';
import { createDescriptionGenerator } from '../../generator/description/generate.ts';
import { parseDescription } from '../../generator/description/parse.ts';
import { drawInput } from '../../generator/run.ts';
import { median, writeFiles } from '../measure.ts';
import { PLANTED_BUGS } from '../planted/all.ts';
import { buildSource, measureInput, type PlantedBug } from '../planted/bug.ts';
import { compileC, stressReport } from '../stress.ts';

const SEEDS = 10;
const DURATION_MS = 2000;

/** The mean number of runs for each failure with the uniform draws of `test`, given as much time as one search. */
function countUniformRuns(bug: PlantedBug, fails: (input: string) => boolean): string {
  const generate = createDescriptionGenerator(parseDescription(bug.description));
  const endMs = performance.now() + DURATION_MS;
  let [runs, failures] = [0, 0];
  while (failures < SEEDS && performance.now() < endMs) {
    const drawn = drawInput(generate, { kind: 'seed', seed: String(runs++) });
    if (drawn !== null && fails(drawn.text)) failures++;
  }
  return failures === 0 ? `over ${runs}` : (runs / failures).toFixed(0);
}

function printRow(name: string, ...cells: readonly (string | number)[]): void {
  console.log(`  ${name.padEnd(42)}${cells.map((cell) => String(cell).padStart(13)).join('')}`);
}

export default async function suite(parent: string): Promise<void> {
  const totals = { found: 0, smallest: 0 };
  printRow(`${SEEDS} seeds each`, 'found in 2 s', 'smallest', 'median runs', 'uniform runs');
  for (const bug of PLANTED_BUGS) {
    const cwd = writeFiles(parent, {});
    const [solution, reference] = [
      compileC(cwd, 'wrong', buildSource(bug, true)),
      compileC(cwd, 'right', buildSource(bug, false)),
    ];
    const fails = (input: string): boolean =>
      !execFileSync(solution, { cwd, input }).equals(execFileSync(reference, { cwd, input }));
    if (!fails(bug.smallest)) throw new Error(`The smallest input of "${bug.name}" does not fail.`);
    const args = [
      solution,
      '--reference',
      reference,
      '--input',
      bug.description,
      '--duration',
      `${DURATION_MS}ms`,
    ];
    const reports = Array.from({ length: SEEDS }, (_, seed) =>
      stressReport(cwd, [...args, '--seed', String(seed)]),
    );
    const sizes = reports.flatMap(({ counterexample }) =>
      counterexample === null ? [] : measureInput(counterexample.input),
    );
    if (Math.min(...sizes) < measureInput(bug.smallest))
      throw new Error(`"${bug.name}" has a smaller input than its smallest.`);
    const smallest = sizes.filter((size) => size === measureInput(bug.smallest)).length;
    totals.found += sizes.length;
    totals.smallest += smallest;
    printRow(
      bug.name,
      sizes.length,
      smallest,
      median(reports.map(({ runs }) => runs)),
      countUniformRuns(bug, fails),
    );
  }
  const share = (part: number, whole: number): string =>
    `${part} of ${whole} (${((100 * part) / whole).toFixed(1)}%)`;
  console.log(
    `\n  Found: ${share(totals.found, SEEDS * PLANTED_BUGS.length)}. At the smallest size: ${share(totals.smallest, totals.found)}.`,
  );
}
