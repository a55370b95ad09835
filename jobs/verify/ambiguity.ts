import type { Slot } from '../../execution/launcher.ts';
import type { ProblemJudge } from '../../judge/problem-judge.ts';
import type { Solution } from '../../judge/solution.ts';
import type { KnownSolution } from '../../model/problem.ts';
import type { Finding } from '../../model/report.ts';
import { hunt } from '../../search/hunt.ts';
import type { Counterexample, GroupInput, HuntRequest } from '../../search/request.ts';
import { checkGuarantees } from '../../testdata/validate.ts';
import { type Audit, finding, findSourceFile } from './audit.ts';
import { canHunt, describeCounterexample, huntFaultFinding, huntInputSources, huntOrGuess } from './hunts.ts';
import { huntUntried } from './reused-hunt.ts';
import type { JudgedSolution } from './solutions.ts';

const AGREEMENT_RUNS = 50;
/** Few inputs break a guarantee, and drawing one costs little beside running every solution on it. */
const DRAWS_PER_RUN = 40;
const MOST_OBJECTIONS = 8;

/** Why the guarantees reject an input, or null if they accept it. */
async function objectionTo(
  judge: ProblemJudge,
  slot: Slot,
  { input, group }: GroupInput,
): Promise<string | null> {
  const validated = await checkGuarantees(judge.tools, slot, input, group);
  return validated.kind === 'invalid' ? validated.message : null;
}

/** Objections that differ only in their numbers come from one guarantee. */
function classifyObjection(objection: string): string {
  return objection.replace(/-?\d[\d.]*(e[-+]?\d+)?/gi, '#');
}

function disagreement(
  accepted: readonly JudgedSolution[],
  counterexample: Counterexample,
  objection: string | null,
): Finding {
  const { solution, against, verdict, message, difference, input } = counterexample.failure;
  const findKnown = (built: Solution): KnownSolution | undefined =>
    accepted.find((one) => one.solution === built)?.known;
  const { name, source } = findKnown(solution) ?? {};
  const parts = { path: findSourceFile(source), input: { kind: 'bytes', bytes: input } as const };
  if (verdict !== 'WA' && objection === null) {
    return finding('solution-verdict', {
      ...parts,
      cause: `${name} passes every case, yet gets ${verdict} on ${describeCounterexample(counterexample)}, which is valid. ${message}`,
      change: 'Mend the solution and add the input as a case, or rule the input out.',
    });
  }

  const other = against === null ? 'the reference' : findKnown(against)?.name;
  const kind = verdict === 'WA' ? (difference?.kind ?? 'rejected by the checker') : verdict;
  return finding('ambiguous-answer', {
    ...parts,
    cause: `${name} and ${other} disagree on ${describeCounterexample(counterexample)} (${kind}).\n${message}`,
    change:
      objection === null
        ? 'If one is wrong, mend it. If both are right, settle it in the statement, or add a guarantee, a tolerance or a checker.'
        : `${objection}\nKeep that guarantee, and give it in the statement.`,
  });
}

/** How many of the hunt's inputs each guarantee turns away, commonest first. No solution is run. */
async function countObjections(
  judge: ProblemJudge,
  request: HuntRequest,
): Promise<[kind: string, count: number][]> {
  const counts = new Map<string, number>();
  await hunt(judge, {
    ...request,
    isOfInterest: async (slot, subject): Promise<boolean> => {
      const objection = await objectionTo(judge, slot, subject);
      if (objection !== null)
        counts.set(classifyObjection(objection), (counts.get(classifyObjection(objection)) ?? 0) + 1);
      return false;
    },
  });

  return [...counts].sort(
    ([leftKind, left], [rightKind, right]) => right - left || (leftKind < rightKind ? -1 : 1),
  );
}

/** One hunt for each guarantee, among the inputs that it turns away, so that each shows its own disagreement. */
async function huntPastGuarantees(
  { judge, note }: Audit,
  accepted: readonly JudgedSolution[],
  base: HuntRequest & { runs: number },
): Promise<void> {
  const drawCount = base.runs * DRAWS_PER_RUN;
  const request = { ...base, ignoreGuarantees: true, runs: drawCount };
  for (const [kind, count] of (await countObjections(judge, request)).slice(0, MOST_OBJECTIONS)) {
    const { counterexample } = await hunt(judge, {
      ...request,
      runs: Math.min(drawCount, Math.ceil((base.runs * drawCount) / count)),
      isOfInterest: async (slot, subject): Promise<boolean> =>
        classifyObjection((await objectionTo(judge, slot, subject)) ?? '') === kind,
    });
    if (counterexample === null) continue;
    const { input, group } = counterexample.failure;
    const objection = await judge.machine.pool.use((slot) =>
      objectionTo(judge, slot, { input: { kind: 'bytes', bytes: input }, group }),
    );
    note([disagreement(accepted, counterexample, objection)]);
  }
}

async function huntDisagreement(
  audit: Audit,
  accepted: readonly JudgedSolution[],
  solutions: readonly Solution[],
): Promise<void> {
  const { judge, options, note } = audit;
  judge.emit({
    type: 'activity',
    text: 'Hunting for an input on which accepted solutions disagree',
  });

  const request = {
    solutions,
    inputSources: huntInputSources(judge),
    seed: judge.seed,
    runs: options.runs ?? AGREEMENT_RUNS,
  };

  try {
    const { counterexample } = await huntOrGuess(audit, request);
    if (counterexample !== null) note([disagreement(accepted, counterexample, null)]);
    if (options.ignoreGuarantees && judge.problem.guarantees !== null)
      await huntPastGuarantees(audit, accepted, request);
  } catch (error) {
    note([huntFaultFinding(error)]);
  }
}

/** Looks for an input on which solutions that pass every case disagree with the reference, or with each other. */
export async function huntAmbiguity(audit: Audit, accepted: readonly JudgedSolution[]): Promise<void> {
  const solutions = accepted.flatMap(({ solution }) => solution ?? []);
  if (solutions.length === 0 || !canHunt(audit)) return;
  await huntUntried(audit, solutions, (recorded, untried) => huntDisagreement(recorded, accepted, untried));
}
