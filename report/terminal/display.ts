import { toDiagnosed } from '../../model/diagnosis.ts';
import type { Emit, JudgeEvent } from '../../model/event.ts';
import { printable } from '../../model/printable.ts';
import { type ErrorReport, isRepositoryReport, type Report } from '../../model/report.ts';
import { type CaseResult, findDecidingCase, type SolutionResult } from '../../model/result.ts';
import { formatCount, formatDuration } from '../../model/units.ts';
import { makeHeadline } from '../headline.ts';
import { describeLimits, formatPeak, formatSlowest, printableName, tallyCases } from '../summary.ts';
import { createCauseLister } from './cause.ts';
import { subtestLines } from './failure.ts';
import { libraryStartLine, sourceLine } from './library.ts';
import { mutateLines } from './mutate.ts';
import { startProgress } from './progress.ts';
import { problemLine, repositoryLines } from './repository.ts';
import { slowestLines } from './slowest.ts';
import { stressLines } from './stress.ts';
import { indented, isLiveTerminal, noticeLine, paint, paintTone } from './style.ts';
import { createCaseLister, testLines, verboseCaseLines } from './test.ts';
import { verifyLines } from './verify.ts';

const PIPE_COLUMNS = 160;
/** The warnings of a whole class's solutions would bury their table. */
const WARNED_BUILDS = 5;

export interface TerminalDisplay {
  readonly emit: Emit;
  /** Prints the end of the report. Null drops a run that is out of date. `tables` go just above its last lines. */
  finish(report: Report | null, tables?: readonly string[]): void;
}

/** Keeps what matters of a long report on the screen. */
export interface Fitter {
  notePrinted(lines: readonly string[]): void;
  /** Called once all of the report has been printed. */
  fit(report: Report, verdictLine: string): void;
}

/** Escapes `::` at the start of a line and `##[` anywhere, which a CI server would run as commands. */
function withoutLogCommands(text: string): string {
  return text.replace(/^([^\S\n]*)::/gm, '$1\\x3a:').replace(/##(?=(?:vso)?\[)/g, '#\\x23');
}

/** An error or a notice, as it is written to stderr. */
export function formatError(message: string): string {
  return withoutLogCommands(`judgekit: ${printable(message)}\n`);
}

function startLine(event: Extract<JudgeEvent, { type: 'started' }>): string {
  const { job, problem, solutions, caseCount, seed, limits } = event;
  const [only] = solutions.length === 1 ? solutions : [];
  const deed = job === 'mutate' ? 'Mutating ' : '';
  const subject =
    job === 'verify' ? 'Verifying' : `${deed}${only ?? formatCount(solutions.length, 'solution')} on`;
  const facts = [
    ...(caseCount === null ? [] : [formatCount(caseCount, 'case')]),
    ...(job === 'stress' ? [`seed ${seed}`] : []),
    describeLimits(limits),
  ];

  return paint.dim(printableName(`${subject} ${problem}: ${facts.join(', ')}`));
}

function findLoneSolution(report: Report): SolutionResult | undefined {
  return report.job === 'test' && !report.library && report.solutions.length === 1
    ? report.solutions[0]
    : undefined;
}

function lastLine(report: Exclude<Report, ErrorReport>): string {
  const { tone, label, text } = makeHeadline(report);
  const only = findLoneSolution(report);
  const tally = tallyCases(only?.cases ?? []);
  const facts = [
    tally.slowestMs !== null && `slowest ${formatSlowest(tally)}`,
    tally.peakBytes !== null && `peak ${formatPeak(tally)}`,
    'shard' in report && report.shard && `shard ${report.shard.index}/${report.shard.count}`,
    `took ${formatDuration(report.elapsedMs)}`,
  ];

  return `${paintTone(tone, label.padEnd(3))} ${text}  ${paint.dim(facts.filter(Boolean).join(' · '))}`;
}

function bodyLines(report: Exclude<Report, ErrorReport>, columnCount: number): string[] {
  if (report.job === 'test') return testLines(report);
  if (report.job === 'mutate') return mutateLines(report);
  if (isRepositoryReport(report)) return repositoryLines(report, columnCount);
  return report.job === 'stress'
    ? [...stressLines(report), ...slowestLines(report)]
    : verifyLines(report, columnCount);
}

function endLines(report: Exclude<Report, ErrorReport>): string[] {
  return [...report.notices.map(noticeLine), lastLine(report)];
}

type CompilerWarned = Extract<JudgeEvent, { type: 'compiler-warned' }>;

function warningLines({ program, warnings }: Omit<CompilerWarned, 'problem'>): string[] {
  return [`${paint.yellow('Compiler warnings')} for ${printableName(program)}`, ...indented(warnings), ''];
}

/** For a command whose stdout is kept for something else. */
export function printWarnings(event: JudgeEvent): void {
  if (event.type === 'compiler-warned')
    process.stderr.write(withoutLogCommands(warningLines(event).join('\n')));
}

export function createTerminalDisplay(
  stream: NodeJS.WriteStream,
  isVerbose = false,
  fitter?: Fitter,
): TerminalDisplay {
  const stderrShown = isVerbose ? 'all' : stream.isTTY ? 'few-cases' : 'failures';
  let warnedCount = 0;
  const progress = isLiveTerminal(stream) ? startProgress(stream) : null;
  let listCase: ((result: CaseResult) => string[]) | null = null;
  let isLibrary = false;
  let wasBlank = true;
  let isBodyShown = false;
  let isEndShown = false;
  /** Null unless several problems are verified. */
  let problemCount: number | null = null;
  let verifiedCount = 0;
  const causes = createCauseLister();

  function print(lines: readonly string[]): void {
    let text = '';
    for (const line of lines) {
      if (line !== '' || !wasBlank) text += `${line}\n`;
      wasBlank = line === '';
    }

    if (text === '') return;

    fitter?.notePrinted([text.slice(0, -1)]);
    progress?.hide();
    stream.write(stream.isTTY ? text : withoutLogCommands(text));
  }

  function printCase(result: CaseResult, lines: readonly string[]): void {
    causes.notePrinted(result, lines);
    print(lines);
  }

  function printBody(lines: readonly string[]): void {
    if (!isBodyShown) print(lines);
    isBodyShown = true;
  }

  /** Causes may take long to find, so they follow all the rest. A table of scores comes only with `finish`. */
  function printVerdicts(report: Exclude<Report, ErrorReport>): void {
    printBody(bodyLines(report, PIPE_COLUMNS));
    isEndShown = !('optimization' in report);
    if (isEndShown) print(endLines(report));
  }

  /** Where failures are shown only at the end, so are their causes. */
  function printCause(event: Extract<JudgeEvent, { type: 'diagnosed' | 'subtest-found' }>): void {
    if (listCase === null && !isBodyShown) return;

    const name = listCase === null ? event.case && `${event.case} of ${event.solution}` : event.case;
    if (event.type === 'diagnosed') print(causes.list(name, toDiagnosed(event.inquiry)));
    else print(causes.frame(name, subtestLines(event)));
  }

  return {
    emit(event: JudgeEvent): void {
      progress?.note(event);
      if (event.type === 'compiler-warned' && (isVerbose || ++warnedCount <= WARNED_BUILDS))
        print(warningLines(event));
      if (event.type === 'case-judged' && listCase !== null) printCase(event.result, listCase(event.result));
      else if (event.type === 'case-judged' && isVerbose)
        print(verboseCaseLines(event.result, `${event.solution} on ${event.result.name}`));
      if (event.type === 'verdicts-reached') printVerdicts(event.report);
      if (event.type === 'diagnosed' || event.type === 'subtest-found') printCause(event);
      if (event.type === 'library-started') {
        isLibrary = true;
        print([libraryStartLine(event.solutions.length, event.problem)]);
      }
      if (event.type === 'solution-judged' && isLibrary) print([sourceLine(event.result)]);
      if (event.type === 'problems-found') {
        problemCount = event.count;
        print([paint.dim(`Verifying ${formatCount(problemCount, 'problem')}`)]);
      }
      if (event.type === 'problem-verified' && progress === null)
        print([problemLine(event.row, ++verifiedCount, problemCount ?? 0)]);
      if (event.type !== 'started' || problemCount !== null) return;
      print([startLine(event)]);
      if (event.job === 'test' && event.solutions.length === 1)
        listCase = createCaseLister(event.caseCount ?? 0, stderrShown, [event.longestCaseName ?? '']);
    },
    finish(report: Report | null, tables: readonly string[] = []): void {
      progress?.stop();
      if (report === null) return;
      if (report.job === undefined) {
        process.stderr.write(formatError(report.error));
        fitter?.fit(report, '');
        return;
      }

      // A merged report comes with no events.
      if (report.job === 'test' && report.library && !isLibrary) print(report.solutions.map(sourceLine));
      const only = findLoneSolution(report);
      if (only && listCase === null) {
        const names = only.cases.map(({ name }) => name);
        print(only.cases.flatMap(createCaseLister(names.length, 'failures', names)));
      } else if (only) {
        const failure = findDecidingCase(only.cases);
        if (failure) print(causes.list(failure.name, failure));
      }
      printBody(bodyLines(report, stream.columns || PIPE_COLUMNS));
      if (!isEndShown) print([...tables, ...endLines(report)]);
      fitter?.fit(report, lastLine(report));
    },
  };
}

export function printWaiting(stream: NodeJS.WriteStream): void {
  stream.write(`\n${paint.dim('Watching for changes. Ctrl-C ends it.')}\n`);
}

/** Sets a new run apart from the last: a terminal is cleared, and a pipe gets a line. */
export function printRerun(stream: NodeJS.WriteStream): void {
  if (stream.isTTY) new console.Console(stream).clear();
  stream.write(
    `${stream.isTTY ? '' : '\n'}${paint.dim(`Changed at ${new Date().toTimeString().slice(0, 8)}`)}\n`,
  );
}
