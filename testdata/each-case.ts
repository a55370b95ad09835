import type { Slot } from '../execution/launcher.ts';
import type { JudgeContext } from '../judge/context.ts';
import { contentSizeBytes } from '../model/content.ts';
import type { CaseData, TestCase } from '../model/problem.ts';
import { loadCase } from './load-case.ts';
import { toolOf } from './tools.ts';

const BATCH_LENGTH = 64;
const LARGEST_BATCHED_BYTES = 32 * 1024;

/** A slot runs one program at a time, but its modules take any number of calls. */
async function needsOnlyModules(context: JudgeContext, { origin }: TestCase): Promise<boolean> {
  if (origin.kind === 'stored') return false;
  const { reference, guarantees, validators, judging } = context.problem;
  const sources = [
    origin.recipe.kind === 'generator' ? origin.recipe.source : null,
    reference,
    guarantees?.source,
    ...validators.map(({ source }) => source),
  ];
  const tools = await Promise.all(sources.flatMap((source) => (source ? [toolOf(context, source)] : [])));
  return judging.interactor === null && tools.every(({ kind }) => kind === 'module');
}

/** Loads every case, in no fixed order. Once a recipe has shown itself small and needs no program, its cases go in batches. */
export async function eachCase(
  context: JudgeContext,
  cases: readonly TestCase[],
  use: (testCase: TestCase, data: CaseData) => void,
): Promise<void> {
  const kindOf = (testCase: TestCase | undefined): unknown =>
    testCase?.origin.kind === 'generated' ? testCase.origin.recipe : null;
  const isBatched = new Map<unknown, boolean>();
  function* batches(): Generator<readonly TestCase[]> {
    for (let start = 0; start < cases.length; ) {
      const kind = kindOf(cases[start]);
      const most = start + (isBatched.get(kind) ? BATCH_LENGTH : 1);
      let end = start + 1;
      while (end < most && kindOf(cases[end]) === kind) end++;
      yield cases.slice(start, end);
      start = end;
    }
  }
  let isOver = false;
  const load = async (testCase: TestCase, slot: Slot): Promise<void> => {
    const data = await loadCase(context, slot, testCase);
    // The rest of a batch may still arrive after one of its cases has failed the run.
    if (isOver) return;
    use(testCase, data);
    const kind = kindOf(testCase);
    if (contentSizeBytes(data.input) + contentSizeBytes(data.answer) > LARGEST_BATCHED_BYTES)
      isBatched.set(kind, false);
    else if (!isBatched.has(kind)) isBatched.set(kind, await needsOnlyModules(context, testCase));
  };
  try {
    await context.pool.each(batches(), async (batch, slot): Promise<void> => {
      context.control.signal.throwIfAborted();
      await Promise.all(batch.map((testCase) => load(testCase, slot)));
    });
  } finally {
    isOver = true;
  }
}
