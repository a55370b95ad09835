import { type Content, contentSizeBytes, readHeadText } from '../model/content.ts';
import { UserError } from '../model/error.ts';
import type { ToolFault } from '../testdata/fault.ts';

const SHOWN_INPUT_BYTES = 400;

/** A checker or an interactor that broke, told like the faults of the setter's other programs. */
interface JudgeFault {
  readonly kind: 'fault';
  readonly role: 'checker';
  readonly source: null;
  readonly cause: 'crashed';
  readonly message: string;
}

export type Fault = ToolFault | JudgeFault;

function quoteInput(input: Content): string {
  const head = readHeadText(input, SHOWN_INPUT_BYTES).trimEnd();
  return `\nThe input${contentSizeBytes(input) > SHOWN_INPUT_BYTES ? ' starts' : ''}:\n${head}`;
}

function adviseOn({ role }: Fault): string {
  if (role !== 'checker') return `The solution is not to blame. Mend the ${role}, and run the command again.`;
  return "The fault may be either's: the checker or interactor may be broken, or the solution may have printed what it does not expect. Make it reject such an output, and run the command again.";
}

/** One of the setter's programs failed during a hunt. `place` says where, such as "run 3 of seed x". */
export class HuntFault extends UserError {
  constructor(
    readonly fault: Fault,
    place: string,
    input: Content | null,
  ) {
    super(
      `${fault.message}\nThis happened on ${place}.${input === null ? '' : quoteInput(input)}`,
      adviseOn(fault),
    );
  }
}
