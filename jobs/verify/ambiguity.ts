import type { Slot } from '../../execution/launcher.ts';
import type { JudgeContext } from '../../judge/context.ts';
import type { Program } from '../../model/program.ts';
import type { Finding } from '../../model/report.ts';
import type { GroupInput } from '../../search/examiner.ts';
import { hunt } from '../../search/hunt.ts';
import type { Find, HuntRequest } from '../../search/request.ts';
import { checkGuarantees } from '../../testdata/validate.ts';
import { type Audit, finding, pathOf } from './audit.ts';
import { canHunt, describeFind, huntFaultFinding, huntInputSources } from './hunts.ts';
import type { JudgedSolution } from './solutions.ts';

const AGREEMENT_RUNS = 50;
/** Few inputs break a guarantee, and drawing one costs little beside running every solution on it. */
const DRAWS_PER_RUN = 40;
const MOST_OBJECTIONS = 8;

/** What the guarantees have against an input; null for nothing. */
async function objectionTo(
  context: JudgeContext,
  slot: Slot,
  { input, group }: GroupInput,
): Promise<string | null> {
  const validated = await checkGuarantees(context, slot, input, group);
  return validated.kind === 'invalid' ? validated.message : null;
}

/** Objections that differ only in their numbers come from one guarantee. */
function kindOf(objection: string): string {
  return objection.replace(/-?\d[\d.]*(e[-+]?\d+)?/gi, '#');
}

function disagreement(accepted: readonly JudgedSolution[], find: Find, objection: string | null): Finding {
  const { program, against, verdict, message, difference, input } = find.failure;
  const solutionOf = (built: Program): JudgedSolution['solution'] | undefined =>
    accepted.find((one) => one.program === built)?.solution;
  const { name, source } = solutionOf(program) ?? {};
  const parts = { path: pathOf(source), input: { kind: 'bytes', bytes: input } as const };
  if (verdict !== 'WA' && objection === null) {
    return finding('solution-verdict', {
      ...parts,
      cause: `${name} passes every case, yet gets ${verdict} on ${describeFind(find)}, which is valid. ${message}`,
      change: 'Mend the solution and add the input as a case, or rule the input out.',
    });
  }
  const other = against === null ? 'the reference' : solutionOf(against)?.name;
  const kind = verdict === 'WA' ? (difference?.kind ?? 'rejected by the checker') : verdict;
  return finding('ambiguous-answer', {
    ...parts,
    cause: `${name} and ${other} disagree on ${describeFind(find)} (${kind}).\n${message}`,
    change:
      objection === null
        ? 'If one is wrong, mend it. If both are right, settle it in the statement, or add a guarantee, a tolerance or a checker.'
        : `${objection}\nKeep that guarantee, and give it in the statement.`,
  });
}

/** How many of the hunt's inputs each guarantee turns away, commonest first. No solution is run. */
async function countObjections(
  context: JudgeContext,
  request: HuntRequest,
): Promise<[kind: string, count: number][]> {
  const counts = new Map<string, number>();
  await hunt(context, {
    ...request,
    isOfInterest: async (slot, specimen): Promise<boolean> => {
      const objection = await objectionTo(context, slot, specimen);
      if (objection !== null) counts.set(kindOf(objection), (counts.get(kindOf(objection)) ?? 0) + 1);
      return false;
    },
  });
  return [...counts].sort(
    ([leftKind, left], [rightKind, right]) => right - left || (leftKind < rightKind ? -1 : 1),
  );
}

/** One hunt for each guarantee, among the inputs that it turns away, so that each shows its own disagreement. */
async function huntPastGuarantees(
  { context, note }: Audit,
  accepted: readonly JudgedSolution[],
  base: HuntRequest & { runs: number },
): Promise<void> {
  const drawCount = base.runs * DRAWS_PER_RUN;
  const request = { ...base, ignoreGuarantees: true, runs: drawCount };
  for (const [kind, count] of (await countObjections(context, request)).slice(0, MOST_OBJECTIONS)) {
    const { find } = await hunt(context, {
      ...request,
      runs: Math.min(drawCount, Math.ceil((base.runs * drawCount) / count)),
      isOfInterest: async (slot, specimen): Promise<boolean> =>
        kindOf((await objectionTo(context, slot, specimen)) ?? '') === kind,
    });
    if (find === null) continue;
    const { input, group } = find.failure;
    const objection = await context.pool.use((slot) =>
      objectionTo(context, slot, { input: { kind: 'bytes', bytes: input }, group }),
    );
    note([disagreement(accepted, find, objection)]);
  }
}

/** Looks for an input on which solutions that pass every case part from the reference, or from each other. */
export async function huntAmbiguity(audit: Audit, accepted: readonly JudgedSolution[]): Promise<void> {
  const { context, options, note } = audit;
  const programs = accepted.flatMap(({ program }) => program ?? []);
  if (programs.length === 0 || !canHunt(audit)) return;
  context.control.emit({
    type: 'activity',
    text: 'Hunting for an input on which accepted solutions disagree',
  });
  const request = {
    programs,
    inputSources: huntInputSources(context),
    seed: context.seed,
    runs: options.runs ?? AGREEMENT_RUNS,
  };
  try {
    const { find } = await hunt(context, request);
    if (find !== null) note([disagreement(accepted, find, null)]);
    if (options.ignoreGuarantees && context.problem.guarantees !== null)
      await huntPastGuarantees(audit, accepted, request);
  } catch (error) {
    note([huntFaultFinding(error)]);
  }
}
