import type { CheckedBuilds } from '../../diagnosis/checked-builds.ts';
import type { Diagnosed } from '../../model/diagnosis.ts';
import type { Program } from '../../model/program.ts';
import type { Observation } from '../passes.ts';
import type { Scene } from '../scene.ts';
import { decideVerdict, type Ruling } from '../verdict.ts';
import { check } from './check.ts';
import { refuseDebugging } from './prepare-debugging.ts';

/** How many times the time limit a checked run may take, and the least that it gets. */
const CHECKED_SLOWDOWN = 5;
const LEAST_CHECKED_MS = 5000;

const ONLY_CHECKED_IS_WRONG =
  'Only the checked build gave this output, as happens when a variable is read before it is set.';

/** Judges a case on the checked build too. The figures, and any exceeded limit, stay those of the plain run. */
export async function debugCase<Plain extends Ruling & Pick<Observation, 'execution'>>(
  scene: Scene,
  { name }: Program,
  builds: CheckedBuilds,
  plain: Plain,
): Promise<Plain & Diagnosed> {
  const { verdict } = plain;
  if (!['AC', 'RAN', 'WA', 'RE'].includes(verdict)) return plain;

  const cpuMs = Math.max(LEAST_CHECKED_MS, CHECKED_SLOWDOWN * scene.limits.cpuMs);
  // A heuristic's output may well depend on its speed.
  const checksOutput = verdict === 'AC' && scene.judge.problem.goal === undefined;
  const checked = await check(scene, builds, { verdict, cpuMs, checksOutput });
  if (checked.kind === 'unbuilt') throw refuseDebugging(name, checked.reason);

  if (checked.kind === 'found') {
    const { diagnosis } = checked;
    if (verdict === 'RE') return { ...plain, diagnosis };
    const outcome = { AC: 'was accepted', WA: 'gave a wrong answer' }[verdict as string] ?? 'ran to its end';
    const message = `The checked build (--debug) found a fault. Without its checks, it ${outcome}.`;
    return { ...plain, verdict: 'RE', message, diagnosis };
  }

  if (checked.kind === 'unfinished') {
    if (verdict === 'RE') return plain;
    const notice = `--debug could not check ${name} on every input. ${checked.reason} The plain build alone decided those.`;
    scene.judge.addNotice(notice);
    if (verdict === 'WA' && checked.possibleCause) return { ...plain, diagnosis: checked.possibleCause };
    return { ...plain, undiagnosed: `--debug could not check this case. ${checked.reason}` };
  }

  const { observation, possibleCause } = checked;
  if (!checksOutput || observation.check?.kind !== 'rejected') return plain;
  const { cpuMs: plainMs, wallMs, peakBytes, warm } = plain.execution;
  const execution = { ...observation.execution, cpuMs: plainMs, wallMs, peakBytes, warm };
  const ruling = decideVerdict({ ...observation, checkCameFirst: true });
  return {
    ...plain,
    ...ruling,
    message: `${ruling.message}\n${ONLY_CHECKED_IS_WRONG}`,
    check: observation.check,
    execution,
    ...(possibleCause && { diagnosis: possibleCause }),
  };
}
