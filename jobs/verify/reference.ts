import type { Slot } from '../../execution/launcher.ts';
import type { ProblemJudge } from '../../judge/problem-judge.ts';
import { findRunFailure } from '../../judge/verdict.ts';
import type { TestCase } from '../../model/problem.ts';
import type { ProgramSource } from '../../model/program.ts';
import type { Finding } from '../../model/report.ts';
import { formatDuration } from '../../model/units.ts';
import { SetterFault } from '../../testdata/fault.ts';
import { nameSource, type Tool } from '../../testdata/programs.ts';
import { runReference } from '../../testdata/solve.ts';
import { faultFinding, finding, findSourceFile } from './audit.ts';

interface Reference {
  readonly source: ProgramSource;
  readonly tool: Tool;
}

/** Null where there is none that can stand for a solution. A module cannot talk to an interactor. */
async function buildReference({ tools, programs, problem, limits }: ProblemJudge): Promise<Reference | null> {
  const source = tools.reference;
  if (source === null) return null;
  const tool = await programs.loadTool(source);
  if (tool.kind === 'module') return problem.judging.interactor === null ? { source, tool } : null;

  // The JVM and Node size their heaps by the memory limit that they are built for.
  const built = await programs.buildSetterVariant(source, { memoryBytes: limits.memoryBytes });
  return { source, tool: built.kind === 'built' ? built : tool };
}

async function tryCase(
  judge: ProblemJudge,
  slot: Slot,
  { source, tool }: Reference,
  testCase: TestCase,
): Promise<Finding | null> {
  const { name, settings } = testCase;
  const limits = { ...judge.limits, ...settings?.limits };
  const input = await judge.testData.loadInput(slot, testCase);
  const run = async (runner: Slot): Promise<Finding | null> => {
    const solved = await runReference(judge.tools, runner, source, tool, input, { limits, settings });
    const failure = solved.execution && findRunFailure(solved.execution, limits);
    const isLate = solved.kind === 'fault' && solved.cause === 'timed-out';
    if (!isLate && (!failure || failure.verdict === 'RE'))
      return solved.kind === 'fault' ? faultFinding(new SetterFault(solved, name), input) : null;

    const reason =
      failure?.message ?? `It needed more than the time limit of ${formatDuration(limits.cpuMs)}.`;
    return finding('solution-verdict', {
      cause: `The reference ${nameSource(source)} gets ${failure?.verdict ?? 'TLE'} on ${name}, and no accepted solution passes within the limits.\n${reason}`,
      change: 'Raise the limit, mend the reference, or add an accepted solution that keeps within it.',
      path: findSourceFile(source),
    });
  };

  // The other slots may have slowed it, so a failure counts only if it happens again with the machine to itself.
  return (await run(slot)) && run(judge.machine.pool.alone(slot));
}

/** Runs the reference under a solution's limits, up to its first failure. Null where there is no reference to run. */
export async function tryReference(
  judge: ProblemJudge,
  cases: readonly TestCase[],
): Promise<Finding[] | null> {
  const reference = await buildReference(judge);
  if (reference === null) return null;

  judge.emit({ type: 'activity', text: 'Running the reference under the limits' });
  const failures = new Map<number, Finding>();
  await judge.machine.pool.each(
    cases.entries(),
    async ([index, testCase], slot): Promise<void> => {
      judge.signal.throwIfAborted();
      const failure = await tryCase(judge, slot, reference, testCase);
      if (failure !== null) failures.set(index, failure);
    },
    () => failures.size > 0,
  );
  const first = failures.get(Math.min(...failures.keys()));
  return first === undefined ? [] : [first];
}
