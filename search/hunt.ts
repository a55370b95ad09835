import type { ProblemJudge } from '../judge/problem-judge.ts';
import type { Content } from '../model/content.ts';
import { UserError } from '../model/error.ts';
import type { Group } from '../model/problem.ts';
import type { InputSource } from '../testdata/draw.ts';
import { type Examination, Examiner, isSlowReference } from './examiner.ts';
import { HuntFault } from './fault.ts';
import { unlessInterrupted } from './interrupt.ts';
import type { HuntRequest, HuntResult } from './request.ts';
import { Search } from './search.ts';
import { shrinkFailure } from './shrink.ts';

/** How many times its usual limit the reference gets for an input that is known to fail. */
const KNOWN_INPUT_PATIENCE = 10;

/** The recipes of those groups that have one. */
export function listInputSources(groups: readonly Group[]): InputSource[] {
  return groups.flatMap(({ name, generated }) =>
    (generated?.recipes ?? []).map((recipe) => ({ group: name, recipe })),
  );
}

/**
 * Searches for an input on which a solution fails, and shrinks it. It takes slots from the pool, so the caller must
 * hold none. After an interrupt it gives what it has. Throws a HuntFault where a setter's program is at fault.
 */
export async function hunt(judge: ProblemJudge, request: HuntRequest): Promise<HuntResult> {
  if (request.inputSources.length === 0) return { runs: 0, counterexample: null };
  const examiner = new Examiner(judge, request);
  const search = new Search(examiner);
  const fastStarters = request.solutions.filter(({ fastStartRecord }) => !fastStartRecord.hasDisagreed);
  const caught = await unlessInterrupted(judge.signal, search.run());
  // Passes of a fast start that has since proved wrong show nothing, so the search is made again with plain starts.
  const isInDoubt = fastStarters.some(({ fastStartRecord }) => fastStartRecord.hasDisagreed);
  if (caught === null && isInDoubt && !judge.signal.aborted) return hunt(judge, request);

  const counterexample =
    caught && (await shrinkFailure(examiner, caught.failure, caught.drawn, caught.attempt));
  return { runs: search.runs, counterexample };
}

/** Shrinks an input that is known to fail. `name` says where it came from. */
export async function huntFrom(
  judge: ProblemJudge,
  request: HuntRequest,
  input: Content,
  name: string,
): Promise<HuntResult> {
  const examiner = new Examiner(judge, request);
  const subject = { input, group: request.inputSources[0]?.group ?? '' };
  const examination = await judge.machine.pool.use(async (slot): Promise<Examination> => {
    const validated = await examiner.validateWithGuarantees(slot, subject, false);
    if (validated.kind === 'fault') return validated;
    if (validated.kind === 'invalid') {
      throw new UserError(
        `${name} is not a valid input. ${validated.message}`,
        'Mend the file, or the rule that it breaks.',
      );
    }

    const quick = await examiner.confirm(slot, await examiner.examine(slot, subject));
    if (!examiner.mayBeTooLarge(quick)) return quick;

    // The reference cannot answer this input, but a crash or an exceeded limit shows without an answer.
    for (const solution of request.openUnanswered ? [await request.openUnanswered()] : request.solutions) {
      const unanswered = await examiner.examineUnanswered(slot, subject, solution);
      if (unanswered.kind === 'failed') return unanswered;
    }

    if (!isSlowReference(quick)) return quick;
    examiner.referenceMs *= KNOWN_INPUT_PATIENCE;
    return examiner.confirm(slot, await examiner.examine(slot, subject));
  });

  if (examiner.mayBeTooLarge(examination)) {
    // A brute force cannot answer a contest's largest case, yet the same bug most often shows on small ones.
    const searched = await hunt(judge, request);
    const deed = isSlowReference(examination) ? 'ran out of time' : 'failed';
    judge.notices.push(`The reference ${deed} on ${name}, so smaller inputs were searched instead.`);
    if (searched.counterexample !== null || judge.signal.aborted) return searched;
  }

  if (examination.kind === 'fault') throw new HuntFault(examination, name, null);
  return {
    runs: 1,
    counterexample:
      examination.kind === 'failed' ? await shrinkFailure(examiner, examination.failure, null, 1) : null,
  };
}
