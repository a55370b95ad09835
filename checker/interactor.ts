import type { RunRequest } from '../execution/launcher.ts';
import type { Content } from '../model/content.ts';
import { UserError } from '../model/error.ts';
import type { Execution } from '../model/execution.ts';
import { type Limits, TOOL_LIMITS } from '../model/limits.ts';
import type { Protocol } from '../model/problem.ts';
import {
  buildArgsRequest,
  buildFeedbackRequest,
  type Call,
  type ProgramCheck,
  placeFile,
  readCall,
} from './call.ts';
import { PROTOCOLS } from './protocols/table.ts';

const WRITTEN_NAME = 'tout';

export interface InteractorCall extends Call {
  /** The solution's. The interactor gets a tool's limits, and at least this much time. */
  readonly limits: Limits;
}

/** The interactor's half of an interactive run. */
export function buildInteractorRequest(call: InteractorCall): RunRequest {
  const { program, protocol, limits } = call;
  const rules = PROTOCOLS[protocol];
  if (rules.interactorArgs === null)
    throw new UserError(`The ${protocol} protocol has no interactors.`, 'Use testlib or kattis.');
  const feedback = buildFeedbackRequest(rules, call);
  const files = { ...feedback.files };
  const args = rules.interactorArgs((file) =>
    file === 'output' ? WRITTEN_NAME : placeFile(files, file, call[file], program),
  );
  return {
    ...feedback,
    program,
    limits: { ...TOOL_LIMITS, cpuMs: Math.max(TOOL_LIMITS.cpuMs, 2 * limits.cpuMs) },
    ...buildArgsRequest(rules, args, call),
    files,
    collect: args.includes(WRITTEN_NAME) ? [...feedback.collect, WRITTEN_NAME] : feedback.collect,
  };
}

/** `written` is what it left for a checker to judge. */
export function readInteractor(
  protocol: Protocol,
  execution: Execution,
): ProgramCheck & { written: Content | null } {
  const { [WRITTEN_NAME]: written = null, ...collected } = execution.collected;
  const read = readCall('interactor', PROTOCOLS[protocol], { ...execution, collected });
  if (read.check.kind !== 'checker-failed' || !diedOfClosedPipe(protocol, execution))
    return { ...read, written };
  const message = 'The solution ended before the interaction did.';
  return { ...read, check: { kind: 'rejected', message }, written };
}

/** Python, the JVM and Node turn SIGPIPE into an error. Under Kattis, dying at the end of input is a judge error. */
function diedOfClosedPipe(protocol: Protocol, { ending, stderr }: Execution): boolean {
  if (ending.kind !== 'exited') return ending.kind === 'signalled' && ending.signal === 'SIGPIPE';
  return /Broken pipe|\bEPIPE\b/.test(stderr) || (protocol !== 'kattis' && /^EOFError\b/m.test(stderr));
}
