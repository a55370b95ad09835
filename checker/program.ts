import type { Slot } from '../execution/launcher.ts';
import type { Content } from '../model/content.ts';
import { TOOL_LIMITS } from '../model/limits.ts';
import {
  buildArgsRequest,
  buildFeedbackRequest,
  type Call,
  type ProgramCheck,
  placeFile,
  readCall,
} from './call.ts';
import { DEFAULT_WORTH } from './protocols/protocol.ts';
import { PROTOCOLS } from './protocols/table.ts';

export interface CheckerCall extends Call {
  readonly output: Content;
}

/** Runs a checker program on an output, and reads its decision. */
export async function runChecker(slot: Slot, call: CheckerCall): Promise<ProgramCheck> {
  const { program, protocol, output, worth = DEFAULT_WORTH } = call;
  const rules = PROTOCOLS[protocol];
  const feedback = buildFeedbackRequest(rules, call);
  const files = { ...feedback.files };
  for (const [name, file] of Object.entries(rules.fixedNames ?? {})) files[name] = call[file];
  const args = rules.checkerArgs((file) => placeFile(files, file, call[file], program), worth);

  const execution = await slot.run({
    ...feedback,
    program,
    limits: TOOL_LIMITS,
    ...buildArgsRequest(rules, args, call),
    files,
    ...(rules.readsOutputOnStdin && { input: output }),
  });
  return readCall('checker', rules, execution, worth);
}
