import { readContentText } from '../../model/content.ts';
import type { Protocol } from '../../model/problem.ts';
import { type ExportSource, inexpressible } from './source.ts';

/** How a program's source gives testlib's `points X`. */
const GIVES_POINTS = /["'`]points (?![a-z])|["'`]points["'`]|\b(quitp|_points)\b/;
const GIVES_TESTLIB_SCORE = new RegExp(`${GIVES_POINTS.source}|\\b_pc\\b|partially correct`);

/** What to look for in the files of a program of each protocol. */
type Signs = Partial<Readonly<Record<Protocol, RegExp>>>;

const SCORE_SIGNS: Signs = {
  testlib: GIVES_TESTLIB_SCORE,
  luogu: GIVES_TESTLIB_SCORE,
  hydro: new RegExp(`${GIVES_TESTLIB_SCORE.source}|["'\` ](score|status)\\([\\d%{$]`),
  kattis: /\bscore(_multiplier)?\.txt/,
  'hydro-kattis': /\bscore\.txt/,
};

function refuseSigns({ checkers, interactor, problem, format }: ExportSource, signs: Signs): void {
  if (problem.scoring === null) return;

  for (const { program, protocol } of [...checkers, ...(interactor === null ? [] : [interactor])]) {
    const givesScores = Object.entries(program.files).some(
      ([path, content]) => !path.endsWith('testlib.h') && signs[protocol]?.test(readContentText(content)),
    );
    if (givesScores) throw inexpressible(format, `the partial scores that ${program.entry} gives`);
  }
}

/** For a target that is told only whether a checker accepts. Kattis reads its own validators' scores. */
export function refusePartialScores(source: ExportSource): void {
  refuseSigns(source, { ...SCORE_SIGNS, ...(source.format.startsWith('kattis') && { kattis: undefined }) });
}

/** For a target that cannot hold testlib's `points X` against what each case is worth. */
export function refuseAbsolutePoints(source: ExportSource): void {
  refuseSigns(source, { testlib: GIVES_POINTS });
}
