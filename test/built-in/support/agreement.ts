import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { createBatch } from './batch.ts';
import { abs, numbersIn, toNumber } from './fixed-point.ts';
import { type BuiltIn, computeMargins, drawDefaultInputs } from './problems.ts';

const INPUTS_PER_BATCH = 10_000;

export interface Trial {
  readonly problem: BuiltIn;
  readonly seed: string;
  readonly count: number;
  readonly workFolder: string;
}

/** For each sound solution, the inputs on which it prints other digits than the reference. */
export function findDisagreements({ problem, seed, count, workFolder }: Trial) {
  const methods = problem.soundSolutions.map((path) => ({
    name: basename(path),
    run: createBatch(path, readFileSync(path, 'utf8'), workFolder),
    inputs: [] as string[],
  }));
  for (let start = 0; start < count; start += INPUTS_PER_BATCH) {
    const inputs = drawDefaultInputs(problem, seed, Math.min(INPUTS_PER_BATCH, count - start), start);
    const answers = inputs.map(problem.solve);
    for (const method of methods) {
      const outputs = method.run(inputs).map((output) => output.replaceAll(/-(0\.0+)\b/g, '$1'));
      method.inputs.push(...inputs.filter((_, index) => outputs[index] !== answers[index]));
    }
  }
  return methods.map(({ name, inputs }) => ({ name, inputs }));
}

/**
 * For the values that the guarantees see and for each sound solution, the worst distance from the precise value before rounding, as a
 * share of the margin that the guarantees keep around that value. A share below 1 cannot change a digit.
 */
export function measureMargins({ problem, seed, count, workFolder }: Trial) {
  const inputs = drawDefaultInputs(problem, seed, count);
  const truths = inputs.map((input) => problem.solvePrecisely(input).filter((value) => value !== null));
  const margins = inputs.map((input) => computeMargins(problem, input));

  function worstShare(outputs: string[]) {
    const shares = truths.flatMap((truth, index) => {
      const values = numbersIn(outputs[index]);
      if (values.length !== truth.length) return [Number.POSITIVE_INFINITY];
      return truth.map((value, at) => toNumber(abs(values[at] - value)) / margins[index][at]);
    });
    return shares.reduce((worst, share) => Math.max(worst, share), 0);
  }

  const unrounded = inputs.map((input) =>
    problem
      .printedValues(input)
      .map(({ value }) => value.toFixed(20))
      .join(),
  );
  return [
    { name: 'the guarantees', share: worstShare(unrounded) },
    ...problem.soundSolutions.map((path) => {
      const source = readFileSync(path, 'utf8')
        .replaceAll(/\.[46]f\b/g, '.20f')
        .replaceAll(/toFixed\(\d\)/g, 'toFixed(20)');
      return { name: basename(path), share: worstShare(createBatch(path, source, workFolder)(inputs)) };
    }),
  ];
}
