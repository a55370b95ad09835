import type { Slot } from '../../execution/launcher.ts';
import type { ProblemJudge } from '../../judge/problem-judge.ts';
import { contentSizeBytes } from '../../model/content.ts';
import type { CaseData, TestCase } from '../../model/problem.ts';

const BATCH_LENGTH = 64;
const LARGEST_BATCHED_BYTES = 32 * 1024;

/** A slot runs one program at a time, but its modules take any number of calls. */
async function needsOnlyModules(judge: ProblemJudge, { origin }: TestCase): Promise<boolean> {
  if (origin.kind !== 'generated') return false;
  const { reference, guarantees, validators, judging } = judge.problem;
  const sources = [
    origin.recipe.kind === 'generator' ? origin.recipe.source : null,
    reference,
    guarantees?.source,
    ...validators.map(({ source }) => source),
  ];
  const tools = await Promise.all(
    sources.flatMap((source) => (source ? [judge.programs.loadTool(source)] : [])),
  );
  return judging.interactor === null && tools.every(({ kind }) => kind === 'module');
}

/** Loads every case, in no fixed order. Once a recipe has shown itself small and needs no program, its cases go in batches. */
export async function eachCase(
  judge: ProblemJudge,
  cases: readonly TestCase[],
  use: (testCase: TestCase, data: CaseData) => void,
): Promise<void> {
  const findRecipe = (testCase: TestCase | undefined): unknown =>
    testCase?.origin.kind === 'generated' ? testCase.origin.recipe : null;
  const isBatched = new Map<unknown, boolean>();

  function* batches(): Generator<readonly TestCase[]> {
    for (let start = 0; start < cases.length; ) {
      const recipe = findRecipe(cases[start]);
      const most = start + (isBatched.get(recipe) ? BATCH_LENGTH : 1);
      let end = start + 1;
      while (end < most && findRecipe(cases[end]) === recipe) end++;
      yield cases.slice(start, end);
      start = end;
    }
  }

  let isOver = false;
  const load = async (testCase: TestCase, slot: Slot): Promise<void> => {
    const data = await judge.testData.loadCase(slot, testCase);
    // The rest of a batch may still arrive after one of its cases has failed the run.
    if (isOver) return;
    use(testCase, data);
    const recipe = findRecipe(testCase);
    if (contentSizeBytes(data.input) + contentSizeBytes(data.answer) > LARGEST_BATCHED_BYTES)
      isBatched.set(recipe, false);
    else if (!isBatched.has(recipe)) isBatched.set(recipe, await needsOnlyModules(judge, testCase));
  };

  try {
    await judge.machine.pool.each(batches(), async (batch, slot): Promise<void> => {
      judge.signal.throwIfAborted();
      await Promise.all(batch.map((testCase) => load(testCase, slot)));
    });
  } finally {
    isOver = true;
  }
}
