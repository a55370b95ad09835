import { NEWLINE, RETURN } from '../generator/ascii.ts';
import { type ExampleInput, inferDescription } from '../generator/inference/infer.ts';
import { type Content, contentSizeBytes, readContent } from '../model/content.ts';
import { UserError } from '../model/error.ts';
import { displayPath } from '../model/locations.ts';
import { type Group, type Problem, SAMPLE_GROUP } from '../model/problem.ts';
import { findStoredFiles } from '../model/stored-files.ts';
import { describeUtf16, isUtf16 } from '../model/text-file.ts';
import { toUnixBytes } from './line-endings.ts';

/** Fewer inputs than this are taken for samples, whatever their group is called, unless one is large. */
const FEWEST_FULL_INPUTS = 10;
const LARGEST_SAMPLE_BYTES = 4096;

/** The inference reads CRLF by itself, but would take lines that end with a lone CR for one line. */
function readLines(input: Content): Uint8Array {
  const bytes = readContent(input);
  const returnAt = bytes.indexOf(RETURN);
  const hasLoneReturn = returnAt >= 0 && bytes[returnAt + 1] !== NEWLINE;
  return hasLoneReturn ? toUnixBytes(bytes) : bytes;
}

function listStoredInputs(groups: readonly Group[]): ExampleInput[] {
  return groups
    .flatMap(({ cases }) => cases)
    .flatMap((testCase): ExampleInput[] => {
      const input = findStoredFiles(testCase)?.input;
      if (input === undefined) return [];

      const name = input.kind === 'file' ? displayPath(input.path) : `The case ${testCase.name}`;
      if (isUtf16(input)) throw new UserError(describeUtf16(name));
      return [{ name, sizeBytes: contentSizeBytes(input), read: () => readLines(input) }];
    });
}

/**
 * The text of a description that all the stored inputs of these groups pass, with loose whitespace. Throws a
 * UserError if there are none, or if none fits them.
 */
export function guessDescription(problem: Problem, groups: readonly Group[] = problem.groups): string {
  const inputs = listStoredInputs(groups);
  if (inputs.length === 0) {
    throw new UserError(
      `${problem.name} has no stored inputs to infer a description from.`,
      'Add a sample, such as 1.in, or name another problem with -p.',
    );
  }

  const fullInputs = listStoredInputs(groups.filter(({ name }) => name !== SAMPLE_GROUP));
  const areSamples =
    fullInputs.length < FEWEST_FULL_INPUTS &&
    fullInputs.every(({ sizeBytes }) => sizeBytes <= LARGEST_SAMPLE_BYTES);
  const inference = inferDescription(inputs, areSamples);
  if (inference.kind === 'described') return inference.description;

  const cause =
    inference.input.sizeBytes === 0
      ? 'this input is empty, so no description fits it'
      : 'no description was found that fits all the inputs, and this is where it failed';
  throw new UserError(
    `${inference.input.name}, line ${inference.line}: ${cause}.`,
    `Mend that input if it is wrong. Otherwise write a description for --input or judgekit.yaml, starting from:\n${inference.start.replace(/^/gm, '  ')}`,
  );
}
