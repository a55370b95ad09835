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
import { findWordComparison, LENIENCY_NOTICE } from '../../export/spacing.ts';
import { OJ_MEGABYTE, OJ_MODES, OJ_SCRIPT_NAME } from './script.ts';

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

interface Judge {
  readonly files: Files;
  readonly preparation: readonly string[];
  /** Those of `oj test` that say how to decide an output. */
  readonly flags: string;
  readonly isLenient?: boolean;
}

function writeJudge(source: ExportSource): Judge {
  if (source.checkers.length === 0) {
    const words = findWordComparison(source);
    if (words !== null && !words.ignoresCase) {
      // oj's modes that keep to lines would reject a last line of blanks, which ours forgive.
      const mode = words.spacing === 'exact' ? 'exact' : 'tokens';
      const flags = `--compare-mode ${OJ_MODES[mode]}`;
      return { files: {}, preparation: [], flags, isLenient: mode !== words.spacing };
    }

    const script = source.comparisonChecker('testlib', source.problem.judging.comparison);
    return {
      files: { 'checker.cjs': script },
      preparation: [],
      flags: String.raw`--judge-command "node \"$here/checker.cjs\""`,
    };
  }
  return {
    files: { ...inFolder('checker', outputValidatorFolder(source)), 'judge.sh': writeScript(KATTIS_ADAPTER) },
    preparation: ['"$here/checker/build" || exit 2'],
    flags: String.raw`--judge-command "\"$here/judge.sh\""`,
  };
}

export function writeOj(source: ExportSource): Written {
  const { problem, limits, cases, interactor } = source;
  const { maxPasses } = problem.judging;
  if (interactor !== null || maxPasses > 1) throw inexpressible('oj', 'an interactive or multi-pass problem');
  refuseNamedFilesAndCaseLimits(source);
  refuseAbsolutePoints(source);

  const { files, preparation, flags, isLenient } = writeJudge(source);
  const limitFlags = `--tle ${limits.cpuMs / 1000} --mle ${Math.ceil(limits.memoryBytes / OJ_MEGABYTE)}`;
  return {
    files: {
      ...files,
      ...inFolder('test', layOutCases(cases, '.out')),
      [OJ_SCRIPT_NAME]: writeScript([
        ...(Object.keys(files).length > 0 ? [PATH_GUARD] : []),
        ...preparation,
        `exec oj test --directory "$here/test" ${limitFlags} ${flags} "$@"`,
      ]),
    },
    notices: [
      "Run oj-test.sh there in place of `oj test`: it adds the problem's limits and its way to compare.",
      ...(isLenient ? [LENIENCY_NOTICE] : []),
      ...(problem.scoring === null ? [] : ['oj has no scores, so they are left out.']),
    ],
  };
}
