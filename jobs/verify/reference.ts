import { fingerprintSettings } from '../../cache/fingerprint.ts';
import type { Slot } from '../../execution/launcher.ts';
import type { ProblemJudge } from '../../judge/problem-judge.ts';
import { findReach, findShareReach } from '../../judge/reach.ts';
import { findRunFailure } from '../../judge/verdict.ts';
import type { TestCase } from '../../model/problem.ts';
import type { ProgramSource } from '../../model/program.ts';
import type { Finding } from '../../model/report.ts';
import { formatDuration } from '../../model/units.ts';
import { SetterFault } from '../../testdata/fault.ts';
import { nameSource, type Tool } from '../../testdata/programs.ts';
import { runReference } from '../../testdata/solve.ts';
import { type Audit, faultFinding, finding, findSourceFile } from './audit.ts';
import { reuseCheck } from './reuse.ts';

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
  { judge, limitReach }: Audit,
  slot: Slot,
  { source, tool }: Reference,
  testCase: TestCase,
): Promise<Finding | null> {
  const { name, settings } = testCase;
  const limits = judge.findLimits(settings);
  const input = await judge.testData.loadInput(slot, testCase);
  const run = async (runner: Slot): Promise<Finding | null> => {
    const startMs = performance.now();
    const solved = await runReference(judge.tools, runner, source, tool, input, { limits, settings });
    const failure = solved.execution && findRunFailure(solved.execution, limits);
    // A module has no process to measure.
    limitReach?.(
      solved.execution
        ? findReach({ verdict: failure?.verdict ?? 'AC', message: '', execution: solved.execution, limits })
        : findShareReach((performance.now() - startMs) / limits.cpuMs),
    );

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
  if ((await run(slot)) === null) return null;
  limitReach?.('never');
  return run(judge.machine.pool.alone(slot));
}

async function findFirstFailure(audit: Audit, cases: readonly TestCase[]): Promise<Finding[] | null> {
  const { judge } = audit;
  const reference = await buildReference(judge);
  if (reference === null) return null;

  judge.emit({ type: 'activity', text: 'Running the reference under the limits' });
  const failures = new Map<number, Finding>();
  await judge.machine.pool.each(
    cases.entries(),
    async ([index, testCase], slot): Promise<void> => {
      judge.signal.throwIfAborted();
      const failure = await tryCase(audit, slot, reference, testCase);
      if (failure !== null) failures.set(index, failure);
    },
    () => failures.size > 0,
  );
  const first = failures.get(Math.min(...failures.keys()));
  return first === undefined ? [] : [first];
}

/** Runs the reference under a solution's limits, up to its first failure. Null where there is no reference to run. */
export function tryReference(audit: Audit, cases: readonly TestCase[]): Promise<Finding[] | null> {
  const rules = fingerprintSettings(audit.judge.limits);
  return reuseCheck(
    audit,
    { name: 'reference', cases, basis: (fingerprints) => [rules, fingerprints.answering()] },
    (recorded) => findFirstFailure(recorded, cases),
  );
}
