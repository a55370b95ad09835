import type { CaseSettings, Judging } from '../model/problem.ts';
import { isFailure } from '../model/result.ts';
import { type FileUse, offerFiles } from '../testdata/file-use.ts';
import type { ProblemJudge } from './problem-judge.ts';
import type { Solution } from './solution.ts';
import type { Evidence, Ruling } from './verdict.ts';

interface Circumstances {
  /** Of the kind `none` where the problem itself hands files to a solution. */
  readonly fileUse: FileUse;
  readonly isInteractive: boolean;
  readonly isConfined: boolean;
  readonly isScratchReadOnly: boolean;
}

const DENIAL =
  /Permission denied|Operation not permitted|EACCES|EPERM|AccessDenied|cannot open shared object/i;
const CONFINEMENT_HINT =
  'Confinement may be the cause: a solution has no network, reads only its own files and writes only in its scratch folder. See --allow-read and --no-confine.';
const READ_ONLY_HINT =
  'Confinement may be the cause: without "allow_file_writing: true" in its problem.yaml, this package lets a solution write no file.';
const FILE_HINT =
  'It seems to open a file. This problem uses standard input and output, and confinement lets a solution read only its own files and write only in its scratch folder.';
const TEMPORARY_HINT =
  'It names a path in /tmp, which confinement closes to it. If that is the cause, use $TMPDIR or the current folder, or pass --no-confine.';
const FREOPEN_HINT = 'The source calls freopen, but was judged on stdin and stdout.';
const GUARD_HINT = 'Otherwise put the call under #ifndef ONLINE_JUDGE.';
const FLUSH_HINT = 'In an interactive problem, flush the output after every line.';

/** A likely cause of a failure that its verdict does not show. It is a guess, and decides nothing. */
function guessCause(
  observation: Evidence,
  { fileUse, isInteractive, isConfined, isScratchReadOnly }: Circumstances,
): string | null {
  const { stderr, ending } = observation.execution;
  if (fileUse.kind === 'freopen') return `${FREOPEN_HINT} ${offerFiles(fileUse)} ${GUARD_HINT}`;
  if (isConfined && isScratchReadOnly && (DENIAL.test(stderr) || fileUse.kind === 'other'))
    return READ_ONLY_HINT;
  if (isConfined && DENIAL.test(stderr)) return CONFINEMENT_HINT;

  const wasWaiting = ending.kind === 'stopped' && ending.limit === 'wall' && !observation.checkCameFirst;
  if (isInteractive && wasWaiting) return FLUSH_HINT;
  if (isConfined && fileUse.namesTemporaryFolder) return TEMPORARY_HINT;
  return isConfined && fileUse.kind === 'other' ? `${FILE_HINT} ${offerFiles(fileUse)}` : null;
}

/** A ruling's message, followed by the hints that fit it. `files` are those that the case hands to a solution. */
export function adviseOnFailure(
  { machine }: ProblemJudge,
  solution: Solution,
  result: Evidence & Ruling,
  judging: Judging,
  files: CaseSettings['files'],
): string {
  if (!isFailure(result) || result.verdict === 'JE') return result.message;

  const { program, fileUse } = solution;
  const usesFiles = (files ?? judging.inputFileName ?? judging.outputFileName) !== null;
  const hint = guessCause(result, {
    fileUse: usesFiles ? { ...fileUse, kind: 'none' } : fileUse,
    isInteractive: judging.interactor !== null,
    isConfined: machine.launcher.confines,
    isScratchReadOnly: program.access.isScratchReadOnly ?? false,
  });
  const { inputFileName } = judging;
  const mayReadStdin =
    inputFileName !== null && fileUse.kind === 'none' && !result.message.includes(inputFileName);
  const stdinHints =
    mayReadStdin && result.verdict === 'RE'
      ? [`Its input is in the file ${inputFileName}, not on stdin.`]
      : [];
  const ownHints = (program.hints ?? []).filter(({ verdicts }) => verdicts.includes(result.verdict));
  return [
    result.message,
    ...(hint === null ? [] : [hint]),
    ...stdinHints,
    ...ownHints.map(({ text }) => text),
  ].join('\n');
}
