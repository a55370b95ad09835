import { stringify } from 'yaml';
import type { Comparison } from '../../../model/comparison.ts';
import { type Content, readContentText, textContent } from '../../../model/content.ts';
import { type Limits, MEBIBYTE } from '../../../model/limits.ts';
import type { Judging } from '../../../model/problem.ts';
import { emptyScoring } from '../../../model/scoring.ts';
import { refuseAbsolutePoints, refusePartialScores } from '../../export/partial-scores.ts';
import { outputValidatorLines, writeScript } from '../../export/scripts.ts';
import {
  type ExportDestination,
  type ExportSource,
  type Files,
  inexpressible,
  inFolder,
  layOutCases,
  numbered,
  type PortableJudge,
  plainName,
  type Written,
} from '../../export/source.ts';
import { findWordComparison, LENIENCY_NOTICE } from '../../export/spacing.ts';
import { readMarkdownStatements } from '../../export/statement.ts';
import { flattenSubtasks } from '../../export/subtasks.ts';
import { FULL_SCORE, sum } from '../../package/scores.ts';
import { writeModelSolutions } from './solutions.ts';

const USUAL_CASE_LIMIT = 100;
const USUAL_TOTAL_MS = 60_000;

/** A part of the package: its keys of config.yaml, and its files. */
interface Part {
  readonly config: Readonly<Record<string, unknown>>;
  readonly files: Files;
  readonly notices?: readonly string[];
}

/** Hydro's default checker would demand such a line of every output. */
function endsInBlankLine(answer: Content): boolean {
  const text = readContentText(answer);
  const end = text.trimEnd().length;
  const lineEnd = end === 0 ? 0 : text.indexOf('\n', end);
  return lineEnd !== -1 && /[^\r\n]/.test(text.slice(lineEnd));
}

function writeComparison(source: ExportSource, comparison: Comparison): Part {
  if (comparison.rules === 'hydro-default') return { config: { checker_type: 'default' }, files: {} };
  if (comparison.rules === 'hydro-strict') return { config: { checker_type: 'strict' }, files: {} };
  if (comparison.rules === 'testlib')
    return { config: { checker_type: 'testlib', checker: comparison.name }, files: {} };

  const words = findWordComparison(source);
  if (words !== null && !words.ignoresCase) {
    const { spacing } = words;
    const notices = spacing === 'tokens' ? [] : [LENIENCY_NOTICE];
    if (spacing === 'exact') return { ...writeComparison(source, { rules: 'hydro-strict' }), notices };
    if (spacing === 'lines' && !source.cases.some(({ answer }) => endsInBlankLine(answer)))
      return writeComparison(source, { rules: 'hydro-default' });
    return { ...writeComparison(source, { rules: 'testlib', name: 'wcmp' }), notices };
  }

  return {
    config: { checker_type: 'testlib', checker: 'checker.js' },
    files: { 'checker.js': source.comparisonChecker('testlib', comparison) },
  };
}

/**
 * Whether Hydro can run this as a testlib program. Hydro reads the message and not the exit code, so a
 * program that only copies testlib's exit codes would be misread.
 */
function speaksTestlib({ program, protocol }: PortableJudge): boolean {
  const usesHeader = Object.values(program.files).some((content) =>
    /#\s*include\s*["<]testlib\.h/.test(readContentText(content)),
  );
  return protocol === 'hydro' || protocol === 'luogu' || (protocol === 'testlib' && usesHeader);
}

function writeProgram(
  role: 'checker' | 'interactor',
  { program }: PortableJudge,
  config: Part['config'],
): Part {
  // Hydro supplies its own testlib.h.
  const { 'testlib.h': _, ...files } = program.files;
  const extras = Object.keys(files).filter((path) => path !== program.entry);
  return {
    config: { ...config, [role]: program.entry, ...(extras.length > 0 && { judge_extra_files: extras }) },
    files,
  };
}

function writeJudging(source: ExportSource): Part {
  const { checkers, interactor, problem } = source;
  const [judge, other] = [...(interactor === null ? [] : [interactor]), ...checkers];
  if (judge === undefined) return writeComparison(source, problem.judging.comparison);

  const { entry, files, language } = judge.program;
  if (other !== undefined) throw inexpressible('hydro', 'more than one checker or interactor');
  if (language === 'scripted' || Object.keys(files).some((path) => path.includes('/')))
    throw inexpressible('hydro', `${entry}, whose files lie in several folders or need a script`);

  // Of the feedback folder, Hydro keeps only state.txt between passes.
  if (judge.protocol === 'kattis' && problem.judging.maxPasses > 1)
    throw inexpressible('hydro', 'the several passes of a Kattis validator');

  const takesArgs = problem.judging.args.length > 0;
  if (speaksTestlib(judge) && !takesArgs) {
    refuseAbsolutePoints(source);
    return interactor === null
      ? writeProgram('checker', judge, { checker_type: 'testlib' })
      : writeProgram('interactor', judge, { type: 'interactive' });
  }

  if (interactor !== null) throw inexpressible('hydro', 'an interactor that is not built on testlib.h');
  if (judge.protocol === 'hydro-kattis' && !takesArgs)
    return writeProgram('checker', judge, { checker_type: 'kattis' });
  if (['testlib', 'kattis'].includes(judge.protocol)) refusePartialScores(source);
  if (language === 'python' || language === 'javascript') {
    if (['testlib', 'oj', 'kattis'].includes(judge.protocol)) {
      const config = {
        checker_type: 'kattis',
        checker: 'checker.bash',
        judge_extra_files: Object.keys(files),
      };
      return {
        config,
        files: { ...files, 'checker.bash': writeScript(outputValidatorLines(source, () => '')) },
      };
    }
  } else if (judge.protocol === 'testlib' || judge.protocol === 'oj' || takesArgs) {
    throw inexpressible(
      'hydro',
      `${entry}, a compiled checker that takes arguments or is not built on testlib.h`,
    );
  }

  return writeProgram('checker', judge, { checker_type: judge.protocol });
}

function writeLimits({ cpuMs, memoryBytes }: Partial<Limits>): Part['config'] {
  return {
    ...(cpuMs && { time: `${cpuMs}ms` }),
    ...(memoryBytes && { memory: `${Math.ceil(memoryBytes / MEBIBYTE)}m` }),
  };
}

function writeFilename({ inputFileName, outputFileName }: Judging): Part['config'] {
  if (inputFileName === null && outputFileName === null) return {};
  const filename = inputFileName?.replace(/\.in$/, '');
  if (inputFileName === `${filename}.in` && outputFileName === `${filename}.out`) return { filename };
  throw inexpressible('hydro', 'named files other than NAME.in with NAME.out');
}

function writeSubtasks(source: ExportSource): Part {
  const whole = {
    ...emptyScoring('all', FULL_SCORE, 'min'),
    groups: [...new Set(source.cases.map(({ group }) => group))],
  };
  const subtasks = flattenSubtasks(source, source.problem.scoring ?? whole);
  const total = sum(subtasks.map(({ maxScore }) => maxScore));
  // Hydro shares what is missing of 100 among the subtasks that are worth 0.
  if (total < FULL_SCORE && subtasks.some(({ maxScore }) => maxScore === 0)) {
    throw inexpressible('hydro', 'cases that score nothing beside scores that add up to less than 100');
  }

  const stems = new Map(numbered(source.cases).map(([stem, testCase]) => [testCase, stem]));
  const config = subtasks.map(({ name, maxScore, aggregation, dependsOn, cases, worths }, index) => {
    if (aggregation === 'average') throw inexpressible('hydro', `the average that ${name} is scored by`);
    return {
      id: index + 1,
      score: maxScore,
      type: aggregation === 'all-or-nothing' ? 'min' : aggregation,
      ...(dependsOn.length > 0 && {
        if: dependsOn.map((other) => subtasks.findIndex((subtask) => subtask.name === other) + 1),
      }),
      cases: cases.map((testCase, caseIndex) => ({
        input: `${stems.get(testCase)}.in`,
        output: `${stems.get(testCase)}.out`,
        ...(worths[caseIndex] && { score: worths[caseIndex] }),
        ...writeLimits(testCase.settings?.limits ?? {}),
      })),
    };
  });

  return { config: { subtasks: config }, files: layOutCases(source.cases, '.out') };
}

export function writeHydro(source: ExportSource, destination: ExportDestination): Written {
  const { problem, limits, cases } = source;
  const { maxPasses } = problem.judging;
  const [judging, subtasks] = [writeJudging(source), writeSubtasks(source)];
  const config = {
    type: 'default',
    ...writeLimits(limits),
    ...writeFilename(problem.judging),
    ...(maxPasses > 1 && { multi_pass: maxPasses }),
    ...judging.config,
    ...subtasks.config,
  };
  // Hydro shows blocks tagged input1 and output1 side by side.
  const statements = readMarkdownStatements(problem, (tag, raw, number) =>
    raw.replace(new RegExp(tag, 'i'), `${tag}${number}`),
  );
  const isLarge = cases.length > USUAL_CASE_LIMIT || cases.length * limits.cpuMs > USUAL_TOTAL_MS;
  const files: Files = Object.assign(
    { 'problem.yaml': textContent(stringify({ title: problem.name })) },
    inFolder('testdata', {
      ...judging.files,
      ...subtasks.files,
      'config.yaml': textContent(stringify(config)),
    }),
    writeModelSolutions(source),
    ...statements.map(({ language, body }) => ({ [`problem_${language}.md`]: textContent(body) })),
  );

  return {
    // Hydro imports each folder of a zip as a problem.
    files: destination.isZip ? inFolder(plainName(destination.stem), files) : files,
    notices: [
      ...(judging.notices ?? []),
      ...(isLarge
        ? [
            'By default Hydro takes at most 100 cases, whose time limits add up to at most 60 s. Lower --count, or raise those settings.',
          ]
        : []),
    ],
  };
}
