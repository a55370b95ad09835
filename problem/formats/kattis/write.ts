import { createHash } from 'node:crypto';
import { stringify } from 'yaml';
import type { Comparison } from '../../../model/comparison.ts';
import { contentSizeBytes, textContent } from '../../../model/content.ts';
import { MEBIBYTE } from '../../../model/limits.ts';
import { refusePartialScores } from '../../export/partial-scores.ts';
import { inputValidatorFolder, javascriptFolder, outputValidatorFolder } from '../../export/scripts.ts';
import {
  type ExportDestination,
  type ExportSource,
  type Files,
  inFolder,
  refuseNamedFilesAndCaseLimits,
  type Written,
} from '../../export/source.ts';
import { type ExportedStatement, readMarkdownStatements } from '../../export/statement.ts';
import { writeData } from './write-data.ts';
import { writeGraders } from './write-graders.ts';
import { writeSubmissions } from './write-submissions.ts';

/** The latest version of the format that problemtools reads. */
const FORMAT_VERSION = '2023-07-draft';

/** Returns the arguments that make Kattis's default validator give our verdicts, or null if no arguments do. */
function defaultValidatorArgs(comparison: Comparison): readonly string[] | null {
  if (comparison.rules === 'kattis') return comparison.args;
  if (comparison.rules === 'testlib') return comparison.name === 'wcmp' ? ['case_sensitive'] : null;
  if (comparison.rules === 'hydro-default' || comparison.rules === 'hydro-strict') return null;
  const { mode, tolerance, ignoreCase, negativeZero } = comparison;
  if (tolerance !== undefined || negativeZero === 'equal') return null;
  const args = ignoreCase ? [] : ['case_sensitive'];
  return mode === 'tokens' ? args : mode === 'exact' ? [...args, 'space_change_sensitive'] : null;
}

function outputValidation(source: ExportSource): { files: Files; args: readonly string[] } {
  refusePartialScores(source, 'kattis');
  const { comparison } = source.problem.judging;
  const hasPrograms = source.checkers.length > 0 || source.interactor !== null;
  const args = hasPrograms ? null : defaultValidatorArgs(comparison);
  if (args !== null) return { files: {}, args };

  const folder = hasPrograms
    ? outputValidatorFolder(source)
    : javascriptFolder(source.comparisonChecker('kattis', comparison));
  return { files: inFolder('output_validator/validator', folder), args: [] };
}

/** Every export of a problem gets the same UUID, so that a judge takes a new export as an update. */
function deriveUuid(seedText: string): string {
  const digits = createHash('sha256').update(seedText).digest('hex');
  return digits.replace(/^(.{8})(.{4}).(.{3}).(.{3})(.{12}).*/, '$1-$2-8$3-a$4-$5');
}

function writeMetadata(
  { problem, limits, interactor, cases }: ExportSource,
  statements: readonly ExportedStatement[],
  languages: readonly string[],
): string {
  const { maxPasses } = problem.judging;
  const kinds = [
    problem.scoring === null ? 'pass-fail' : 'scoring',
    ...(interactor === null ? [] : ['interactive']),
    ...(maxPasses > 1 ? ['multi-pass'] : []),
  ];
  const largestAnswerBytes = cases.reduce((most, { answer }) => Math.max(most, contentSizeBytes(answer)), 0);

  // A judge's default output limit is often 8 MB, so a problem with large answers states its own.
  const outputBytes =
    problem.limits.outputBytes ?? (largestAnswerBytes > 4 * MEBIBYTE ? 2 * largestAnswerBytes : null);

  return stringify({
    problem_format_version: FORMAT_VERSION,
    type: kinds.length === 1 ? kinds[0] : kinds,
    name:
      statements.length > 0
        ? Object.fromEntries(statements.map(({ language, title }) => [language, title]))
        : problem.name,
    uuid: deriveUuid(`${problem.name}\n${problem.description ?? ''}`),
    ...(languages.length > 0 && { languages }),
    limits: {
      time_limit: limits.cpuMs / 1000,
      ...(limits.cpuMs % 1000 !== 0 && { time_resolution: limits.cpuMs / 1000 }),
      memory: Math.ceil(limits.memoryBytes / MEBIBYTE),
      ...(outputBytes !== null && { output: Math.ceil(outputBytes / MEBIBYTE) }),
      ...(maxPasses > 1 && { validation_passes: maxPasses }),
    },
  });
}

export function writeKattis(source: ExportSource, destination: ExportDestination): Written {
  const { problem, validators } = source;
  refuseNamedFilesAndCaseLimits(source, 'kattis');

  // Kattis appends the samples to the statement itself, so they are taken out.
  const statements = readMarkdownStatements(problem, () => '');
  const validation = outputValidation(source);
  const graders = writeGraders(problem);
  const [data, submissions] = [writeData(source, validation.args), writeSubmissions(source)];
  return {
    files: Object.assign(
      {
        'problem.yaml': textContent(writeMetadata(source, statements, graders.languages)),
        ...validation.files,
        ...graders.files,
        ...data.files,
        ...submissions.files,
      },
      ...statements.map(({ language, body }) => ({
        [`statement/problem.${language}.md`]: textContent(body),
      })),
      ...validators.map((validator, index) =>
        inFolder(`input_validators/validator${index + 1}`, inputValidatorFolder(validator)),
      ),
    ),
    notices: [
      ...(/^[a-z0-9]+$/.test(destination.stem)
        ? []
        : [`Kattis wants a name of lower-case letters and digits only, unlike ${destination.stem}.`]),
      ...graders.notices,
      ...data.notices,
      ...submissions.notices,
      ...(statements.length === 0 ? ['Kattis wants a statement, and the problem has none in Markdown.'] : []),
      ...(validators.length === 0
        ? ['Kattis wants an input validator, and the problem has none to export.']
        : []),
    ],
  };
}
