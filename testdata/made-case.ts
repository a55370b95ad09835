import { hashContent, hashParts } from '../cache/hash.ts';
import type { Slot } from '../execution/launcher.ts';
import { caseJudging } from '../judge/attempt.ts';
import type { JudgeContext } from '../judge/context.ts';
import type { Content } from '../model/content.ts';
import type { Recipe, TestCase, Validator } from '../model/problem.ts';
import type { ProgramSource } from '../model/program.ts';
import { version } from '../package.json';
import { drawCase, generatorFault } from './draw-case.ts';
import { SetterFault } from './fault.ts';
import { solveInput } from './solve.ts';
import { memoOf, toolOf } from './tools.ts';
import { validateInput } from './validate.ts';

const CASES_PER_PACK = 250;

const toolHashes = new WeakMap<JudgeContext, Map<unknown, Promise<string>>>();

/** The hash of these programs as built, taken once for each `owner`. */
function hashTools(
  context: JudgeContext,
  owner: unknown,
  sources: () => readonly (ProgramSource | undefined | null)[],
): Promise<string> {
  const known = toolHashes.get(context) ?? new Map<unknown, Promise<string>>();
  toolHashes.set(context, known);
  const hash =
    known.get(owner) ??
    Promise.all(
      sources().map(async (source) =>
        source ? JSON.stringify(await (await toolOf(context, source)).fingerprint()) : '',
      ),
    ).then((hashes) => hashParts(version, ...hashes));
  known.set(owner, hash);
  return hash;
}

function packOf(context: JudgeContext, toolsHash: string, { name, group }: TestCase): string {
  const number = Number(/(\d{0,9})$/.exec(name)?.[1]);
  return JSON.stringify([toolsHash, context.seed, group, Math.floor(number / CASES_PER_PACK)]);
}

/** A package's own judge does not validate what it generates. */
function validatorsOf({ problem }: JudgeContext): readonly Validator[] {
  return problem.format === 'judgekit' ? problem.validators : [];
}

async function makeInput(
  context: JudgeContext,
  slot: Slot,
  { name, group }: TestCase,
  recipe: Recipe,
  seed: string,
): Promise<Content> {
  const drawn = await drawCase(context, slot, recipe, seed, group);
  if (drawn.kind === 'fault') throw new SetterFault(drawn, name);
  const whitespace = recipe.kind === 'description' ? 'skip' : 'loose';
  const validated = await validateInput(context, slot, drawn.input, {
    group,
    validators: validatorsOf(context),
    whitespace,
  });
  if (validated.kind === 'valid') return drawn.input;
  const fault =
    validated.kind === 'fault'
      ? validated
      : generatorFault(recipe, 'invalid-input', `made an invalid input. ${validated.message}`);
  throw new SetterFault(drawn.input.kind === 'bytes' ? { ...fault, input: drawn.input } : fault, name);
}

/** A generated case's input, which is valid. It is made once, and after that found in the cache. */
export async function generatedInput(
  context: JudgeContext,
  slot: Slot,
  testCase: TestCase,
  recipe: Recipe,
  seed: string,
): Promise<Content> {
  const { guarantees, description } = context.problem;
  const generator = recipe.kind === 'generator' ? recipe.source : null;
  const toolsHash = await hashTools(context, recipe, () => [
    generator,
    guarantees?.source,
    ...validatorsOf(context).map(({ source }) => source),
  ]);
  const details = JSON.stringify(recipe.kind === 'generator' ? recipe.args : recipe.narrowing);
  const address = {
    pack: packOf(context, toolsHash + description, testCase),
    name: testCase.name,
    key: details + seed,
  };
  return memoOf(context).remember(address, () => makeInput(context, slot, testCase, recipe, seed));
}

/** The reference's answer to a case. It is made once, and after that found in the cache. */
export async function referenceAnswer(
  context: JudgeContext,
  slot: Slot,
  testCase: TestCase,
  input: Content,
): Promise<Content> {
  const { name, settings } = testCase;
  const judging = caseJudging(context, testCase);
  const toolsHash = await hashTools(context, judging.interactor, () => [
    context.problem.reference,
    judging.interactor?.source,
  ]);
  const files = Object.entries(settings?.files ?? {}).map(([fileName, content]) => [
    fileName,
    hashContent(content),
  ]);
  const details = JSON.stringify([
    judging.inputFileName,
    judging.outputFileName,
    judging.args,
    settings?.solutionArgs,
    files,
  ]);
  const address = {
    pack: packOf(context, `answers ${toolsHash}`, testCase),
    name,
    key: details + hashContent(input),
  };
  return memoOf(context).remember(address, async (): Promise<Content> => {
    const solved = await solveInput(context, slot, input, { settings });
    if (solved.kind === 'fault') throw new SetterFault(solved, name);
    return solved.answer;
  });
}
