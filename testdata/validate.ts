import type { Slot } from '../execution/launcher.ts';
import type { Whitespace } from '../generator/description/cursor.ts';
import type { Description } from '../generator/description/syntax.ts';
import type { Validation } from '../generator/description/validate.ts';
import { type Content, contentSizeBytes, readContentText, readHeadText } from '../model/content.ts';
import { describeEnding, type Execution } from '../model/execution.ts';
import { TOOL_LIMITS } from '../model/limits.ts';
import type { Validator } from '../model/problem.ts';
import { executionFault, stderrTail, type ToolFault, toolFault } from './fault.ts';
import { nameSource } from './programs.ts';
import type { Tools } from './tools.ts';
import { listArguments } from './validator-args.ts';

export type Validated =
  /** `reached` lists the description's bounds that the input lies on. */
  | { readonly kind: 'valid'; readonly reached: readonly string[] }
  /** `message` says who turned the input away, and why. Only the description can tell a malformed one. */
  | { readonly kind: 'invalid'; readonly message: string; readonly isMalformed?: boolean }
  | ToolFault;

export interface ValidateOptions {
  /** The input's group, which a validator may be told. */
  readonly group?: string;
  /** In place of the problem's. */
  readonly validators?: readonly Validator[];
  /** How the description reads it; `skip` is for an input that the description made. Defaults to `exact`. */
  readonly whitespace?: 'exact' | 'loose' | 'skip';
  /** Turning it away only drops the input, so a fast start's word is taken for that. */
  readonly tentative?: boolean;
}

const VALID: Validated = { kind: 'valid', reached: [] };
const SHOWN_STDOUT_BYTES = 500;
/** A script may turn an input away by failing to parse it. These errors show that the script itself is broken. */
const OWN_MISTAKE = /^(NameError|ImportError|ModuleNotFoundError|ReferenceError): /m;

async function ask(
  tools: Tools,
  slot: Slot,
  role: 'validator' | 'guarantee',
  validator: Validator,
  input: Content,
  group: string,
  tentative?: boolean,
): Promise<Validated> {
  const { source, validExitCodes } = validator;
  const invalid = (reason: string): Validated => ({
    kind: 'invalid',
    message: `The ${role} ${nameSource(source)} turns it away: ${reason}`,
  });

  const tool = await tools.programs.loadTool(source);
  const ownArgs = listArguments(validator, tool.kind !== 'module' && tools.usesTestlib(tool.program), group);
  const args = role === 'guarantee' || tool.kind === 'module' ? [group, ...ownArgs] : ownArgs;
  if (tool.kind === 'module') {
    const call = { kind: 'validate', input: readContentText(input), args } as const;
    const reply = await tools.modules.call(slot, { bundlePath: tool.bundlePath, call });
    if (reply.kind === 'returned') return VALID;
    return reply.kind === 'refused'
      ? invalid(reply.reason)
      : toolFault(role, source, reply.kind, reply.reason);
  }

  const request = { program: tool.program, limits: TOOL_LIMITS, args, input, files: validator.files };
  const saysValid = ({ ending }: Execution): boolean =>
    ending.kind === 'exited' && validExitCodes.includes(ending.code);
  const execution = await tools.programs.findStarter(tool.program).run(
    slot,
    (runner) => runner.run(request),
    (run) => tentative || saysValid(run),
  );
  if (saysValid(execution)) return VALID;

  const { ending } = execution;
  // A failed assert is how many validators say no.
  const hasDecided = ending.kind === 'exited' || (ending.kind === 'signalled' && ending.signal === 'SIGABRT');
  if (!hasDecided || OWN_MISTAKE.test(execution.stderr)) return executionFault(role, source, execution);
  const printed = readHeadText(execution.output, SHOWN_STDOUT_BYTES).trim();
  const reason = stderrTail(execution) || printed || `it ${describeEnding(ending)}.`;

  const gotGroupFlag = ownArgs.length > validator.args.length;
  const passesUntold =
    gotGroupFlag && !tentative && (await ask(tools, slot, role, validator, input, '')).kind === 'valid';
  return invalid(passesUntold ? `${reason}\n${explainGroupFlag(group)}` : reason);
}

function explainGroupFlag(group: string): string {
  return (
    `It was given --group ${group}, and accepts the input without that. If it does not know the name, ` +
    `add it there, or tell it no group: under "validator", write { file: PATH, args: "--group ''" }.`
  );
}

async function readAgainst(
  tools: Tools,
  slot: Slot,
  description: Description,
  input: Content,
  whitespace: Whitespace,
): Promise<Validation> {
  const { validateContent } = await import('../generator/description/validate.ts');
  const request = { kind: 'validate', description, input, whitespace } as const;
  return tools.modules.descriptionThreads.perform(slot, request, contentSizeBytes(input), () =>
    validateContent(description, input, whitespace),
  );
}

async function checkDescribed(
  tools: Tools,
  slot: Slot,
  input: Content,
  whitespace: Whitespace,
): Promise<Validated> {
  const description = await tools.parseDescription();
  if (description === null) return VALID;

  const validation = await readAgainst(tools, slot, description, input, whitespace);
  if (validation.kind === 'valid') return validation;
  const { message, isMalformed } = validation;
  return { kind: 'invalid', message: `It breaks the input description at ${message}.`, isMalformed };
}

/** Checks an input against the problem's description, then with each validator. */
export async function validateInput(
  tools: Tools,
  slot: Slot,
  input: Content,
  { group = '', validators = tools.listValidators(), whitespace = 'exact', tentative }: ValidateOptions = {},
): Promise<Validated> {
  const described = whitespace === 'skip' ? VALID : await checkDescribed(tools, slot, input, whitespace);
  if (described.kind !== 'valid') return described;

  for (const validator of validators) {
    const validated = await ask(tools, slot, 'validator', validator, input, group, tentative);
    if (validated.kind !== 'valid') return validated;
  }
  return described;
}

/** Checks an input against the tighter ranges of its group, if that has any. */
export async function checkGroupRanges(
  tools: Tools,
  slot: Slot,
  input: Content,
  group: string,
): Promise<Validated> {
  const narrowing = tools.problem.groups.find(({ name }) => name === group)?.narrowing;
  if (narrowing === undefined) return VALID;

  const validation = await readAgainst(tools, slot, await tools.narrowDescription(narrowing), input, 'exact');
  if (validation.kind === 'valid') return VALID;
  return {
    kind: 'invalid',
    message: `It breaks the "input" of the group ${group} at ${validation.message}.`,
  };
}

/** Whether an input of this group keeps the problem's guarantees. */
export async function checkGuarantees(
  tools: Tools,
  slot: Slot,
  input: Content,
  group: string,
  tentative?: boolean,
): Promise<Validated> {
  const { guarantees } = tools.problem;
  return guarantees === null ? VALID : ask(tools, slot, 'guarantee', guarantees, input, group, tentative);
}
