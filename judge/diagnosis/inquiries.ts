import { explainsTimeout, weighFault } from '../../diagnosis/native/timeout-cause.ts';
import { diagnoseTrace } from '../../diagnosis/traces/diagnose-trace.ts';
import type { Inquiry } from '../../model/diagnosis.ts';
import { describeEnding, type Execution } from '../../model/execution.ts';
import type { Family } from '../../model/language.ts';
import type { Verdict } from '../../model/result.ts';
import type { Scene } from '../scene.ts';
import type { Solution } from '../solution.ts';
import { check } from './check.ts';
import { rerun } from './rerun.ts';

/** How the plain build failed. */
export interface Symptom extends Pick<Execution, 'ending' | 'stderr' | 'cpuMs'> {
  readonly solution: Solution;
  readonly verdict: Verdict;
}

type Inquire = (symptom: Symptom, scene: Scene) => Promise<Inquiry>;

export const NO_CAUSE: Inquiry = { kind: 'no-cause' };

const CHECKED_MS = 5000;
/** Undefined behaviour that ends in a TLE most often shows early. */
const CHECKED_AFTER_TIMEOUT_MS = 2000;

/** The exception that the failed run itself reported. */
export function readTrace({ solution: { program }, ending, stderr }: Symptom): Inquiry {
  const diagnosis = program.language && diagnoseTrace(program, program.language, { ending, stderr });
  return diagnosis ? { kind: 'found', diagnosis } : NO_CAUSE;
}

const trace: Inquire = async (symptom) => readTrace(symptom);

const checked: Inquire = async ({ solution, verdict, ending }, scene) => {
  const builds = await solution.openCheckedBuilds();
  if (builds === null) return NO_CAUSE;

  const expectsTimeout = verdict === 'TLE';
  const cpuMs = expectsTimeout ? CHECKED_AFTER_TIMEOUT_MS : CHECKED_MS;
  const result = await check(scene, builds, { verdict, cpuMs, expectsTimeout });
  if (result.kind === 'found') return { kind: 'found', diagnosis: result.diagnosis };
  if (result.kind === 'unbuilt') return { kind: 'unavailable', reason: result.reason };
  if (result.possibleCause !== null) return { kind: 'found', diagnosis: result.possibleCause };
  if (result.kind === 'clean') return NO_CAUSE;

  // A run that exceeds a limit or exits as the plain one did has hidden nothing.
  const endedAlike = describeEnding(result.observation.execution.ending) === describeEnding(ending);
  const isExpected = endedAlike || ['TLE', 'MLE', 'OLE'].includes(verdict);
  return isExpected ? NO_CAUSE : { kind: 'unavailable', reason: result.reason };
};

const profile: Inquire = async ({ solution, verdict, cpuMs }, scene) => {
  const { program, buildVariant } = solution;
  const { language } = program;
  if (language === undefined || (verdict !== 'TLE' && verdict !== 'MLE' && verdict !== 'RE')) return NO_CAUSE;

  const { profileFailure } = await import('../../diagnosis/profile/profile.ts');
  const { judge, limits } = scene;
  return profileFailure({
    language,
    program,
    verdict,
    cpuMs,
    limits,
    cache: judge.machine.cache,
    signal: judge.signal,
    build: buildVariant,
    run: async (request) => (await rerun(scene, request)).execution,
  });
};

/** Undefined behaviour may end as an endless loop, but a slow program may just as well have some elsewhere. */
const checkedAndProfile: Inquire = async (symptom, scene) => {
  const fault = await checked(symptom, scene);
  if (fault.kind === 'found' && explainsTimeout(fault.diagnosis)) return fault;

  const sampled = await profile(symptom, scene);
  if (fault.kind !== 'found') return sampled.kind === 'no-cause' ? fault : sampled;
  return {
    kind: 'found',
    diagnosis: weighFault(fault.diagnosis, sampled.kind === 'found' ? sampled.diagnosis : null),
  };
};

/** Rust says that a stack overflowed, but not where. */
const profileOverflow: Inquire = async (symptom, scene) => {
  const traced = readTrace(symptom);
  return traced.kind === 'found' && traced.diagnosis.kind === 'recursion'
    ? profile(symptom, scene)
    : NO_CAUSE;
};

type Plan = Readonly<Partial<Record<Verdict, readonly Inquire[]>>>;

// An exception in a second thread leaves the exit code at 0, and so shows as a wrong answer.
const TRACED: Plan = { WA: [trace], RE: [trace], TLE: [trace], MLE: [trace] };
const PROFILED: Plan = { ...TRACED, TLE: [trace, profile], MLE: [trace, profile] };

/** What is tried for each language and verdict, in order, until one shows a cause. */
export const INQUIRIES: Readonly<Record<Family, Plan>> = {
  native: { WA: [checked], RE: [checked], OLE: [checked], TLE: [checkedAndProfile], MLE: [profile, checked] },
  // Only the checked build can trace a panic inside the library back to the user's line.
  rust: {
    WA: [checked, trace],
    RE: [profileOverflow, checked, trace],
    OLE: [checked],
    TLE: [checked, profile],
    MLE: [profile, checked],
  },
  python: PROFILED,
  java: PROFILED,
  kotlin: PROFILED,
  go: TRACED,
  node: TRACED,
  plain: {},
};
