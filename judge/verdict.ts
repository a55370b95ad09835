import type { CheckResult } from '../model/comparison.ts';
import { describeEnding, type Execution, exitedCleanly } from '../model/execution.ts';
import { type Limits, PROCESS_LIMIT, wallLimitMs } from '../model/limits.ts';
import { isFailure, type Verdict } from '../model/result.ts';
import { formatDuration, formatSize } from '../model/units.ts';

export interface Evidence {
  readonly execution: Execution;
  readonly limits: Limits;
  /** Null where the run failed so that there was nothing to check. */
  readonly check: CheckResult | null;
  /** The check is an interactor's, which decided on what was sent before it could see the solution leave. */
  readonly checkCameFirst: boolean;
  /** The problem's own judge calls this rejection a runtime error. */
  readonly rejectionIsCrash?: boolean;
}

export interface Ruling {
  readonly verdict: Verdict;
  readonly message: string;
}

export interface JudgedRun extends Ruling {
  readonly execution: Execution;
  readonly limits: Limits;
  /** An earlier run of the same case got another verdict. */
  readonly isFlaky?: true;
}

const UNCHECKED: Ruling = {
  verdict: 'RAN',
  message: 'This case has no answer, so the output was not checked.',
};

// The JVM and Node get a heap that fits the memory limit, so they crash with these words before we can stop them.
const HEAP_EXHAUSTED =
  /java\.lang\.OutOfMemoryError: (Java heap space|GC overhead)|JavaScript heap out of memory/;
// Solutions start a thread to get a deep stack, and the JVM exits with 0 when such a thread dies.
const THREAD_DIED_OF_IT = /^Exception in thread ".*" java\.lang\.OutOfMemoryError/m;

const SIGNAL_MEANINGS: Readonly<Record<string, string>> = {
  SIGSEGV: 'an invalid memory access',
  SIGBUS: 'an invalid memory access',
  SIGABRT: 'a failed assertion or an uncaught exception',
  SIGFPE: 'an integer division by zero',
  SIGILL: 'an illegal instruction, such as falling off the end of a function',
  STATUS_ACCESS_VIOLATION: 'an invalid memory access',
  STATUS_STACK_OVERFLOW: 'a stack overflow, from recursion too deep or a large local array',
  STATUS_INTEGER_DIVIDE_BY_ZERO: 'an integer division by zero',
  STATUS_ILLEGAL_INSTRUCTION: 'an illegal instruction, such as falling off the end of a function',
  STATUS_HEAP_CORRUPTION: 'a write outside an allocated block, or a block that was freed twice',
};

/** The time that is held to the limit: where CPU time is unknown, wall time. */
export function chargedMs({ cpuMs, wallMs }: Execution): number {
  return cpuMs ?? wallMs;
}

function findExceededLimit(execution: Execution, limits: Limits): Ruling | null {
  const { ending, peakBytes, outputBytes, stderr } = execution;
  const stoppedAt = ending.kind === 'stopped' ? ending.limit : null;
  if (stoppedAt === 'processes')
    return {
      verdict: 'RE',
      message: `It was stopped for starting more than ${PROCESS_LIMIT} processes, or far more threads.`,
    };

  if (
    stoppedAt === 'memory' ||
    (peakBytes ?? 0) > limits.memoryBytes ||
    (HEAP_EXHAUSTED.test(stderr) && (!exitedCleanly(ending) || THREAD_DIED_OF_IT.test(stderr)))
  ) {
    return {
      verdict: 'MLE',
      message: `It needed more than the memory limit of ${formatSize(limits.memoryBytes)}.`,
    };
  }

  if (
    stoppedAt === 'output' ||
    outputBytes > limits.outputBytes ||
    (ending.kind === 'signalled' && ending.signal === 'SIGXFSZ')
  ) {
    return {
      verdict: 'OLE',
      message: `It wrote more than the output limit of ${formatSize(limits.outputBytes)}.`,
    };
  }

  if (stoppedAt === 'cpu' || chargedMs(execution) > limits.cpuMs) {
    return {
      verdict: 'TLE',
      message: `It needed more than the time limit of ${formatDuration(limits.cpuMs)}.`,
    };
  }

  if (stoppedAt !== 'wall') return null;
  return {
    verdict: 'TLE',
    message: `It was still sleeping or waiting after ${formatDuration(wallLimitMs(limits))} of wall time.`,
  };
}

function findCrash({ ending }: Execution): Ruling | null {
  if (exitedCleanly(ending)) return null;
  const meaning = ending.kind === 'signalled' ? SIGNAL_MEANINGS[ending.signal] : undefined;
  return {
    verdict: 'RE',
    message: `It ${describeEnding(ending)}${meaning === undefined ? '' : `, which usually means ${meaning}`}.`,
  };
}

/** Limits come before a crash, since being stopped for one looks like a crash from the inside. */
export function findRunFailure(execution: Execution, limits: Limits): Ruling | null {
  return findExceededLimit(execution, limits) ?? findCrash(execution);
}

function weighEvidence({ execution, limits, check, checkCameFirst, rejectionIsCrash }: Evidence): Ruling {
  if (check?.kind === 'checker-failed') return { verdict: 'JE', message: check.message };
  if (check?.kind === 'rejected' && checkCameFirst) return { verdict: 'WA', message: check.message };
  const failure = findRunFailure(execution, limits);
  if (failure !== null) return failure;
  if (check === null) return { verdict: 'JE', message: 'The output was not checked.' };
  if (check.kind === 'rejected' && rejectionIsCrash) return { verdict: 'RE', message: check.message };
  return { verdict: check.kind === 'accepted' ? 'AC' : 'WA', message: check.message ?? '' };
}

/** A failure is not charged to a solution that confinement kept from something honest. */
export function decideVerdict(evidence: Evidence, lacksAnswer = false): Ruling {
  const ruling = lacksAnswer
    ? (findRunFailure(evidence.execution, evidence.limits) ?? UNCHECKED)
    : weighEvidence(evidence);
  const { refusal } = evidence.execution;
  if (refusal === undefined || !isFailure(ruling) || ruling.verdict === 'JE') return ruling;
  return {
    verdict: 'JE',
    message: `It failed after confinement kept it from using ${refusal}. If you trust it, pass --no-confine.`,
  };
}
