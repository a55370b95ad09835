import { refuseAbsolutePoints } from '../../export/partial-scores.ts';
import { outputValidatorFolder, writeScript } from '../../export/scripts.ts';
import {
  type ExportSource,
  type Files,
  inexpressible,
  inFolder,
  layOutCases,
  refuseNamedFilesAndCaseLimits,
  type Written,
} from '../../export/source.ts';
import { OJ_MEGABYTE, OJ_SCRIPT_NAME } from './script.ts';

/**
 * oj does not quote the paths that it passes to a checker, so a space or a quote would make every output
 * wrong.
 */
const PATH_GUARD = String.raw`case $(cd "$here" && pwd -P) in *[\ \'\"]*) echo 'oj cannot call a checker below a path with a space or a quote. Move this folder.' >&2; exit 2 ;; esac`;

/** oj calls `judge INPUT OUTPUT ANSWER`, and takes exit code 0 for acceptance. */
const KATTIS_ADAPTER = [
  'feedback=$(mktemp -d) || exit 2',
  '"$here/checker/run" "$1" "$3" "$feedback/" < "$2"',
  'code=$?',
  'cat "$feedback"/*message.txt 2> /dev/null',
  'rm -r "$feedback"',
  '[ $code = 42 ]',
];

function writeJudge(source: ExportSource): { files: Files; preparation: string[]; command: string } {
  if (source.checkers.length === 0) {
    const script = source.comparisonChecker('testlib', source.problem.judging.comparison);
    return {
      files: { 'checker.cjs': script },
      preparation: [],
      command: String.raw`node \"$here/checker.cjs\"`,
    };
  }
  return {
    files: { ...inFolder('checker', outputValidatorFolder(source)), 'judge.sh': writeScript(KATTIS_ADAPTER) },
    preparation: ['"$here/checker/build" || exit 2'],
    command: String.raw`\"$here/judge.sh\"`,
  };
}

/** Always writes a checker, because none of oj's own comparisons gives exactly the verdicts of ours. */
export function writeOj(source: ExportSource): Written {
  const { problem, limits, cases, interactor } = source;
  const { maxPasses } = problem.judging;
  if (interactor !== null || maxPasses > 1) throw inexpressible('oj', 'an interactive or multi-pass problem');
  refuseNamedFilesAndCaseLimits(source, 'oj');
  refuseAbsolutePoints(source, 'oj');

  const { files, preparation, command } = writeJudge(source);
  const flags = `--tle ${limits.cpuMs / 1000} --mle ${Math.ceil(limits.memoryBytes / OJ_MEGABYTE)}`;
  return {
    files: {
      ...files,
      ...inFolder('test', layOutCases(cases, '.out')),
      [OJ_SCRIPT_NAME]: writeScript([
        PATH_GUARD,
        ...preparation,
        `exec oj test --directory "$here/test" ${flags} --judge-command "${command}" "$@"`,
      ]),
    },
    notices: [
      "Run oj-test.sh there in place of `oj test`: it adds the problem's limits and checker.",
      ...(problem.scoring === null ? [] : ['oj has no scores, so they are left out.']),
    ],
  };
}
