import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { globSync } from 'glob';
import { parse } from 'yaml';
import { roundingMargin } from '../../../generator/built-in/margins.ts';
import generatePcaFirst from '../../../generator/built-in/pca-first/generator.ts';
import guaranteePcaFirst, {
  printedValues as pcaFirstValues,
} from '../../../generator/built-in/pca-first/guarantees.ts';
import validatePcaFirst from '../../../generator/built-in/pca-first/validator.ts';
import { PCA_ROUNDING } from '../../../generator/built-in/pca-margins.ts';
import generatePcaTopK from '../../../generator/built-in/pca-top-k/generator.ts';
import guaranteePcaTopK, {
  printedValues as pcaTopKValues,
} from '../../../generator/built-in/pca-top-k/guarantees.ts';
import validatePcaTopK from '../../../generator/built-in/pca-top-k/validator.ts';
import generateRidge from '../../../generator/built-in/ridge-recovery/generator.ts';
import guaranteeRidge, {
  RIDGE_ROUNDING,
  printedValues as ridgeValues,
} from '../../../generator/built-in/ridge-recovery/guarantees.ts';
import validateRidge from '../../../generator/built-in/ridge-recovery/validator.ts';
import { drawInput } from '../../../generator/run.ts';
import { deriveSeed } from '../../../generator/seed.ts';
import { PACKAGE_FOLDER } from '../../../model/locations.ts';
import solvePcaFirst, { findFirstComponent } from '../../../reference/pca-first.ts';
import { parsePcaFirst } from '../../../reference/pca-first-input.ts';
import solvePcaTopK, { parsePcaTopK, reduce } from '../../../reference/pca-top-k.ts';
import solveRidge from '../../../reference/ridge-recovery.ts';
import { parseRidge } from '../../../reference/ridge-recovery-input.ts';
import { precisePcaFirst, precisePcaTopK, preciseRidge } from './precise.ts';

function locateFiles(name: string) {
  const folder = join(PACKAGE_FOLDER, 'cases', name);
  const groups: Record<string, { count: number; args: string; default?: boolean }> = parse(
    readFileSync(join(folder, 'judgekit.yaml'), 'utf8'),
  ).groups;
  const solutionsIn = (verdicts: string) =>
    globSync(`solutions/${verdicts}/[!_]*.{py,cpp,ts}`, { cwd: folder, absolute: true }).sort();
  return {
    name,
    folder,
    groups,
    soundSolutions: solutionsIn('accepted'),
    wrongSolutions: solutionsIn('!(accepted)'),
  };
}

export const PCA_FIRST = {
  ...locateFiles('pca-first'),
  generate: generatePcaFirst,
  validate: validatePcaFirst,
  guarantee: guaranteePcaFirst,
  solve: solvePcaFirst,
  solvePrecisely: precisePcaFirst as (input: string) => (bigint | null)[],
  rounding: PCA_ROUNDING,
  printedValues: (text: string) =>
    pcaFirstValues(parsePcaFirst(text), findFirstComponent(parsePcaFirst(text))),
};

export type BuiltIn = typeof PCA_FIRST;

export const PCA_TOP_K: BuiltIn = {
  ...locateFiles('pca-top-k'),
  generate: generatePcaTopK,
  validate: validatePcaTopK,
  guarantee: guaranteePcaTopK,
  solve: solvePcaTopK,
  solvePrecisely: precisePcaTopK,
  rounding: PCA_ROUNDING,
  printedValues: (text) => pcaTopKValues(parsePcaTopK(text), reduce(parsePcaTopK(text))),
};

export const RIDGE: BuiltIn = {
  ...locateFiles('ridge-recovery'),
  generate: generateRidge,
  validate: validateRidge,
  guarantee: guaranteeRidge,
  solve: solveRidge,
  solvePrecisely: preciseRidge,
  rounding: RIDGE_ROUNDING,
  printedValues: (text) => ridgeValues(parseRidge(text)),
};

export const BUILT_INS = [PCA_FIRST, PCA_TOP_K, RIDGE];

export function computeMargins(problem: BuiltIn, input: string) {
  return problem.printedValues(input).map(({ error }) => roundingMargin(error, problem.rounding));
}

/** One draw of the group, whether or not the guarantees admit it. */
export function drawRaw(problem: BuiltIn, group: string, ...seedParts: (string | number)[]) {
  const plan = { kind: 'seed', seed: deriveSeed(group, ...seedParts) } as const;
  return drawInput((draw) => problem.generate(draw, [problem.groups[group].args]), plan)?.text;
}

export function drawAdmitted(problem: BuiltIn, group: string, seed: string, index: number) {
  for (let attempt = 0; attempt < 100; attempt++) {
    const input = drawRaw(problem, group, seed, index, attempt);
    if (input !== undefined && problem.guarantee(input, [group]) === undefined) return input;
  }
  throw new Error(`The guarantees of ${problem.name} turned away 100 draws of ${group}.`);
}

/** Inputs `start` to `start + count - 1`, from the default groups in turn. */
export function drawDefaultInputs(problem: BuiltIn, seed: string, count: number, start = 0) {
  const names = Object.keys(problem.groups).filter((name) => problem.groups[name].default !== false);
  return Array.from({ length: count }, (_, index) =>
    drawAdmitted(problem, names[(start + index) % names.length], seed, start + index),
  );
}
