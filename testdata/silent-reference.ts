// A reference that uses files where the problem uses streams prints nothing, or never sees the input. A solution
// that does the same would agree with it every time.
import type { RunRequest, Slot } from '../execution/launcher.ts';
import { type Content, readContentHead } from '../model/content.ts';
import { UserError } from '../model/error.ts';
import type { Execution } from '../model/execution.ts';
import type { Judging, TestCase } from '../model/problem.ts';
import { type FileUse, offerFiles } from './file-use.ts';
import { nameSource } from './programs.ts';
import type { Tools } from './tools.ts';

const COMPARED_BYTES = 4096;

/** Whether a run's real result shows that the reference needs the files that it was not given. */
export type FileTest = (execution: Execution) => boolean;

function readHead(content: Content): string {
  return Buffer.from(readContentHead(content, COMPARED_BYTES)).toString('latin1');
}

/**
 * A call of freopen may never be reached, so the source proves nothing. This runs the reference with the files
 * that it names, for a comparison with its real run. Null where it names none but the problem's own.
 */
export async function tryWithFiles(
  slot: Slot,
  request: RunRequest,
  { kind, inputName, outputName }: FileUse,
  { inputFileName, outputFileName }: Judging,
  input: Content,
): Promise<FileTest | null> {
  const lacksInput = inputName !== null && inputName !== inputFileName && !request.files?.[inputName];
  const lacksOutput = outputName !== null && outputName !== outputFileName;
  if (kind !== 'freopen' || !(lacksInput || lacksOutput)) return null;

  const { output, collected } = await slot.run({
    ...request,
    input,
    files: { ...(inputName !== null && { [inputName]: input }), ...request.files },
    ...(outputName !== null && { collect: [outputName] }),
  });
  const written = outputName === null ? undefined : collected[outputName];
  if (written !== undefined && lacksOutput) return (): boolean => true;

  const head = readHead(written ?? output);
  return (real): boolean => readHead(real.collected[outputName ?? ''] ?? real.output) !== head;
}

export function hasStoredAnswer(cases: readonly TestCase[]): boolean {
  return cases.some(({ origin }) => origin.kind === 'stored' && origin.answer !== null);
}

/**
 * The error for a job in which every answer of the reference was empty, or null. `mayAllBeEmpty` says that the
 * job saw too few inputs to tell; then only a reference that opens files is suspected.
 */
export async function findSilentReference(tools: Tools, mayAllBeEmpty: boolean): Promise<UserError | null> {
  const { reference, answerRecord, problem } = tools;
  if (reference === null || !answerRecord.isSilent || problem.judging.interactor !== null) return null;

  const use = await tools.guessReferenceFileUse();
  const isRedirected = use.kind !== 'none' && (use.outputName ?? '') !== problem.judging.outputFileName;
  // A checker may need no answer.
  if (!isRedirected && (mayAllBeEmpty || problem.judging.checkers.length > 0)) return null;

  return new UserError(
    `The reference ${nameSource(reference)} printed nothing for any input, so no output was checked.`,
    `${offerFiles(use)} Otherwise mend the reference, or try inputs whose answers are not empty.`,
  );
}
