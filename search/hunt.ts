import type { JudgeContext } from '../judge/context.ts';
import type { Content } from '../model/content.ts';
import { UserError } from '../model/error.ts';
import type { Group } from '../model/problem.ts';
import { Examiner, isSlowReference, type Outcome } from './examiner.ts';
import { HuntFault } from './fault.ts';
import type { HuntRequest, HuntResult, InputSource } from './request.ts';
import { Search } from './search.ts';
import { shrinkFailure } from './shrink.ts';

/** How many times its usual limit the reference gets for an input that is known to fail. */
const KNOWN_INPUT_PATIENCE = 10;

/** The recipes of those groups that have one. */
export function listInputSources(groups: readonly Group[]): InputSource[] {
  return groups.flatMap(({ name, generated }) =>
    generated === null ? [] : { group: name, recipe: generated.recipe },
  );
}

/**
 * Searches for an input on which a program fails, and shrinks it. It takes slots from the pool, so the caller must
 * hold none. After an interrupt it gives what it has. Throws a HuntFault where a setter's program is at fault.
 */
export async function hunt(context: JudgeContext, request: HuntRequest): Promise<HuntResult> {
  if (request.inputSources.length === 0) return { runs: 0, find: null };
  const examiner = new Examiner(context, request);
  const search = new Search(examiner);
  const caught = await search.run().catch((error: unknown): null => {
    if (!context.control.signal.aborted) throw error;
    return null;
  });
  const find = caught && (await shrinkFailure(examiner, caught.failure, caught.drawn, caught.attempt));
  return { runs: search.runs, find };
}

/** Shrinks an input that is known to fail. `name` says where it came from. */
export async function huntFrom(
  context: JudgeContext,
  request: HuntRequest,
  input: Content,
  name: string,
): Promise<HuntResult> {
  const examiner = new Examiner(context, request);
  const specimen = { input, group: request.inputSources[0]?.group ?? '' };
  const outcome = await context.pool.use(async (slot): Promise<Outcome> => {
    let validated = await examiner.validate(slot, specimen, false);
    if (validated.kind === 'valid') validated = await examiner.keepsGuarantees(slot, specimen);
    if (validated.kind === 'fault') return validated;
    if (validated.kind === 'invalid') {
      throw new UserError(
        `${name} is not a valid input. ${validated.message}`,
        'Mend the file, or the rule that it breaks.',
      );
    }
    const quick = await examiner.examine(slot, specimen);
    if (!isSlowReference(quick)) return quick;
    for (const program of request.programs) {
      const unanswered = await examiner.examineUnanswered(slot, specimen, program);
      if (unanswered.kind === 'failed') return unanswered;
    }
    examiner.referenceMs *= KNOWN_INPUT_PATIENCE;
    return examiner.examine(slot, specimen);
  });
  if (isSlowReference(outcome)) {
    // A brute force cannot answer a contest's largest case, yet the same bug most often shows on small ones.
    const searched = await hunt(context, request);
    context.notices.push(
      `The reference ran out of time on ${name}, so smaller inputs were searched instead.`,
    );
    if (searched.find !== null || context.control.signal.aborted) return searched;
  }
  if (outcome.kind === 'fault') throw new HuntFault(outcome, name, null);
  return {
    runs: 1,
    find: outcome.kind === 'failed' ? await shrinkFailure(examiner, outcome.failure, null, 1) : null,
  };
}
