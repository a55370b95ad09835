import type { Content } from '../model/content.ts';
import { UserError } from '../model/error.ts';
import { describeEnding, type Execution, ranOutOfTime } from '../model/execution.ts';
import type { Recipe } from '../model/problem.ts';
import type { ProgramSource } from '../model/program.ts';
import { nameSource } from './programs.ts';

export type ToolRole = 'generator' | 'reference' | 'validator' | 'guarantee';

/** One of the setter's programs did not do its job. It is never charged to a solution. */
export interface ToolFault {
  readonly kind: 'fault';
  readonly role: ToolRole;
  /** Null for the input description. */
  readonly source: ProgramSource | null;
  /**
   * `refused` means that a reference module found the input malformed, or without a single answer.
   * `outgrown` means that a reference shifted a number further than its type allows, as `1 << n` does for a large n.
   * `other-bytes` means that what it made does not have the hash that the problem states.
   */
  readonly cause:
    | 'refused'
    | 'timed-out'
    | 'crashed'
    | 'invalid-input'
    | 'undefined-behaviour'
    | 'outgrown'
    | 'other-bytes';
  /** Names the program and says what it did. */
  readonly message: string;
  /** The input that was invalid, where it is small. */
  readonly input?: Content;
}

const SHOWN_STDERR_CHARACTERS = 1000;

/** `deed` finishes a sentence that starts with the program's name, as in "exited with code 1". */
export function toolFault(
  role: ToolRole,
  source: ProgramSource | null,
  cause: ToolFault['cause'],
  deed: string,
): ToolFault {
  const subject = source === null ? 'The input description' : `The ${role} ${nameSource(source)}`;
  return { kind: 'fault', role, source, cause, message: `${subject} ${deed}` };
}

export function generatorFault(recipe: Recipe, cause: ToolFault['cause'], deed: string): ToolFault {
  return toolFault('generator', recipe.kind === 'generator' ? recipe.source : null, cause, deed);
}

/** `objection` says who turned the input away, and why. */
export function invalidInputFault(recipe: Recipe, objection: string): ToolFault {
  return generatorFault(recipe, 'invalid-input', `made an invalid input. ${objection}`);
}

export function stderrTail({ stderr }: Execution): string {
  return stderr.trim().slice(-SHOWN_STDERR_CHARACTERS);
}

export function executionFault(role: ToolRole, source: ProgramSource, execution: Execution): ToolFault {
  const { ending } = execution;
  return toolFault(
    role,
    source,
    ranOutOfTime(ending) ? 'timed-out' : 'crashed',
    `${describeEnding(ending)}.\n${stderrTail(execution)}`.trimEnd(),
  );
}

export function withArguments(fault: ToolFault, args: readonly string[]): ToolFault {
  if (args.length === 0) return fault;
  return { ...fault, message: `${fault.message}\nIts arguments were: ${args.join(' ')}` };
}

/** A case that a setter's fault kept from being made or answered. */
export class SetterFault extends UserError {
  constructor(
    readonly fault: ToolFault,
    readonly caseName: string,
  ) {
    super(
      `Case ${caseName}: ${fault.message}`,
      'This is a fault of the problem, not of a solution. `judgekit verify` lists all such faults.',
    );
  }
}
