import { adapterNotices, outputValidatorFolder, scriptOf } from '../../export/scripts.ts';
import {
  type ExportSource,
  type Files,
  inexpressible,
  inFolder,
  numbered,
  type Written,
} from '../../export/source.ts';

const OJ_MEGABYTE = 1000 * 1024;

/** oj hands a checker its paths unquoted, and would call every output wrong. */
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

function judgeOf(source: ExportSource): { files: Files; preparation: string[]; command: string } {
  if (source.checkers.length === 0) {
    const script = source.comparisonChecker('testlib', source.problem.judging.comparison);
    return {
      files: { 'checker.cjs': script },
      preparation: [],
      command: String.raw`node \"$here/checker.cjs\"`,
    };
  }
  return {
    files: { ...inFolder('checker', outputValidatorFolder(source)), 'judge.sh': scriptOf(KATTIS_ADAPTER) },
    preparation: ['"$here/checker/build" || exit 2'],
    command: String.raw`\"$here/judge.sh\"`,
  };
}

/** None of oj's own comparisons is quite one of ours, so a checker always comes along. */
export function writeOj(source: ExportSource): Written {
  const { problem, limits, cases, interactor } = source;
  const { inputFileName, outputFileName, maxPasses } = problem.judging;
  if (interactor !== null || maxPasses > 1) throw inexpressible('oj', 'an interactive or multi-pass problem');
  if ((inputFileName ?? outputFileName) !== null) throw inexpressible('oj', 'named input or output files');
  if (cases.some(({ settings }) => Object.keys(settings?.limits ?? {}).length > 0))
    throw inexpressible('oj', 'limits that differ between cases');
  const { files, preparation, command } = judgeOf(source);
  const flags = `--tle ${limits.cpuMs / 1000} --mle ${Math.ceil(limits.memoryBytes / OJ_MEGABYTE)}`;
  const caseFiles = numbered(cases).flatMap(([name, { input, answer }]) => [
    [`test/${name}.in`, input],
    [`test/${name}.out`, answer],
  ]);
  return {
    files: {
      ...files,
      ...Object.fromEntries(caseFiles),
      'oj-test.sh': scriptOf([
        PATH_GUARD,
        ...preparation,
        `exec oj test --directory "$here/test" ${flags} --judge-command "${command}" "$@"`,
      ]),
    },
    notices: [
      "Run oj-test.sh there in place of `oj test`: it adds the problem's limits and checker.",
      ...adapterNotices(source),
      ...(problem.scoring === null ? [] : ['oj has no scores, so they are left out.']),
    ],
  };
}
