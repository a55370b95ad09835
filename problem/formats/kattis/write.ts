import { createHash } from 'node:crypto';
import { stringify } from 'yaml';
import { contentSizeBytes, textContent } from '../../../model/content.ts';
import { MEBIBYTE } from '../../../model/limits.ts';
import { convertToLatex } from '../../export/latex.ts';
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
import { findWordComparison, LENIENCY_NOTICE } from '../../export/spacing.ts';
import { type ExportedStatement, readMarkdownStatements } from '../../export/statement.ts';
import { writeData } from './write-data.ts';
import { writeGraders } from './write-graders.ts';
import { writeSubmissions } from './write-submissions.ts';
import { isDraft } from './write-version.ts';

interface OutputValidation extends Written {
  /** For the default output validator. */
  readonly args: readonly string[];
}

/** Null if Kattis's default validator would differ from the problem's comparison in more than whitespace. */
function useDefaultValidator(source: ExportSource): OutputValidation | null {
  const { comparison } = source.problem.judging;
  if (comparison.rules === 'kattis') return { files: {}, args: comparison.args, notices: [] };
  const words = findWordComparison(source);
  if (words === null) return null;

  const { spacing, ignoresCase } = words;
  return {
    files: {},
    args: [
      ...(ignoresCase ? [] : ['case_sensitive']),
      ...(spacing === 'exact' ? ['space_change_sensitive'] : []),
    ],
    notices: spacing === 'exact' || spacing === 'tokens' ? [] : [LENIENCY_NOTICE],
  };
}

function outputValidation(source: ExportSource): OutputValidation {
  refusePartialScores(source);
  const hasPrograms = source.checkers.length > 0 || source.interactor !== null;
  const byDefault = hasPrograms ? null : useDefaultValidator(source);
  if (byDefault !== null) return byDefault;

  const files = hasPrograms
    ? outputValidatorFolder(source)
    : javascriptFolder(source.comparisonChecker('kattis', source.problem.judging.comparison));
  const folder = isDraft(source) ? 'output_validator/validator' : 'output_validator';
  return { files: inFolder(folder, files), args: [], notices: [] };
}

/** Every export of a problem gets the same UUID, so that a judge takes a new export as an update. */
function deriveUuid(seedText: string): string {
  const digits = createHash('sha256').update(seedText).digest('hex');
  return digits.replace(/^(.{8})(.{4}).(.{3}).(.{3})(.{12}).*/, '$1-$2-8$3-a$4-$5');
}

function writeMetadata(
  source: ExportSource,
  statements: readonly ExportedStatement[],
  languages: readonly string[],
): string {
  const { problem, limits, interactor, cases } = source;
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
    problem_format_version: isDraft(source) ? '2023-07-draft' : '2025-09',
    type: kinds.length === 1 ? kinds[0] : kinds,
    name:
      statements.length > 0
        ? Object.fromEntries(statements.map(({ language, title }) => [language, title]))
        : problem.name,
    uuid: deriveUuid(`${problem.name}\n${problem.description ?? ''}`),
    ...(languages.length > 0 && { languages }),
    ...(!isDraft(source) && !problem.policies.forbidsFileWriting && { allow_file_writing: true }),
    limits: {
      time_limit: limits.cpuMs / 1000,
      ...(limits.cpuMs % 1000 !== 0 && { time_resolution: limits.cpuMs / 1000 }),
      memory: Math.ceil(limits.memoryBytes / MEBIBYTE),
      ...(outputBytes !== null && { output: Math.ceil(outputBytes / MEBIBYTE) }),
      ...(problem.codeLimitBytes !== undefined && { code: Math.ceil(problem.codeLimitBytes / 1024) }),
      ...(maxPasses > 1 && { validation_passes: maxPasses }),
    },
  });
}

/** BAPCtools demands LaTeX, and problemtools reads Markdown. */
function writeStatement(source: ExportSource, { language, body }: ExportedStatement): Files {
  if (isDraft(source)) return { [`statement/problem.${language}.md`]: textContent(body) };
  // With no argument, the title is the name in problem.yaml.
  return { [`statement/problem.${language}.tex`]: textContent(`\\problemname{}\n\n${convertToLatex(body)}`) };
}

export function writeKattis(source: ExportSource, destination: ExportDestination): Written {
  const { problem, validators } = source;
  refuseNamedFilesAndCaseLimits(source);

  // Kattis appends the samples to the statement itself, so they are taken out.
  const statements = readMarkdownStatements(problem, () => '');
  const validation = outputValidation(source);
  const graders = writeGraders(source);
  const data = writeData(source, validation.args);
  const submissions = writeSubmissions(source, data.groupPaths);
  return {
    files: Object.assign(
      {
        'problem.yaml': textContent(writeMetadata(source, statements, graders.languages)),
        ...validation.files,
        ...graders.files,
        ...data.files,
        ...submissions.files,
      },
      ...statements.map((statement) => writeStatement(source, statement)),
      ...validators.map((validator, index) =>
        inFolder(`input_validators/validator${index + 1}`, inputValidatorFolder(source.format, validator)),
      ),
    ),
    notices: [
      ...(/^[a-z0-9]+$/.test(destination.stem)
        ? []
        : [`Kattis wants a name of lower-case letters and digits only, unlike ${destination.stem}.`]),
      ...(!isDraft(source) && problem.scoring !== null ? ['BAPCtools opens no problem with scores.'] : []),
      ...validation.notices,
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
