import { hashContent } from '../cache/hash.ts';
import type { Slot } from '../execution/launcher.ts';
import { SHAPES } from '../generator/search/shapes.ts';
import type { Solution } from '../judge/solution.ts';
import { readContent } from '../model/content.ts';
import { type DrawnAttempt, drawShape } from './draw-attempt.ts';
import type { Examiner } from './examiner.ts';
import type { Failure } from './request.ts';

interface ShapeFailure {
  readonly index: number;
  readonly drawn: DrawnAttempt;
  readonly failure: Failure;
}

/**
 * Runs the largest input of each shape with no answer, for a reference that cannot answer inputs so large. Gives the
 * failure on the earliest shape, and how many different inputs showed none.
 */
export async function tryAboveReference(
  examiner: Examiner,
  solution: Solution,
  deadlineMs: number,
): Promise<{ caught: ShapeFailure | null; cleanCount: number }> {
  const { judge, request } = examiner;
  const failures: ShapeFailure[] = [];
  const cleanInputs = new Set<string>();

  const tryShape = async (index: number, slot: Slot): Promise<void> => {
    judge.signal.throwIfAborted();
    // A generator need not work at sizes that its reference was never meant for.
    const drawn = await drawShape(examiner, slot, index);
    if (drawn.kind === 'fault') return;
    const key = hashContent(drawn.input);
    if (cleanInputs.has(key)) return;
    if ((await examiner.validate(slot, drawn, drawn.recipe.kind === 'description')).kind !== 'valid') return;

    const examination = await examiner.examineUnanswered(slot, drawn, solution);
    if (examination.kind === 'passed') cleanInputs.add(key);
    if (examination.kind !== 'failed') return;
    const input = { kind: 'bytes', bytes: readContent(drawn.input) } as const;
    failures.push({ index, drawn: { ...drawn, input }, failure: examination.failure });
  };

  const indexes = Array(SHAPES.length * request.inputSources.length).keys();
  await judge.machine.pool.each(
    indexes,
    tryShape,
    () => failures.length > 0 || performance.now() > deadlineMs,
  );

  const [first = null] = failures.sort((left, right) => left.index - right.index);
  return { caught: first, cleanCount: cleanInputs.size };
}
