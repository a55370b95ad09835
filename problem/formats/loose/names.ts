// What the names of sources and cases say about the problem that they are for. Names are in lower case.
import { basename, dirname, extname } from 'node:path';
import { needsMissingRareToolchain } from '../../../model/installed.ts';
import { SOURCE_ENDINGS } from '../../../model/source-endings.ts';

const PROGRAM_WORDS =
  'main sol soln solve solution solutions submission submissions src code prog program my mine model std ref ' +
  'reference brute bruteforce bf force naive stupid dumb baoli slow fast good bad right wrong correct buggy fixed new old ac wa tle ' +
  'accepted gen generator check checker interactor val validator run template tmp temp';
const CASE_WORDS =
  'test tests testcase testcases case cases data sample samples example examples ex in input inputs out output ' +
  'ans answer secret hidden custom manual stress random rand tiny small medium big large huge max min edge corner ' +
  'subtask sub group';
/** Words that say what a file is, whatever its problem. */
const COMMON_WORDS: ReadonlySet<string> = new Set(`${PROGRAM_WORDS} ${CASE_WORDS}`.split(' '));
/** `greedy_killer` is a case against greedy.cpp, and so is for every solution to that problem. */
const AGAINST_SOLUTION = /(?<![a-z])(anti|breaks?|bug|counter|fails?|hack|kill(er|s)?|tle|wa)(?![a-z])/;
const ENDINGS: ReadonlySet<string> = new Set(Object.values(SOURCE_ENDINGS).flat());

/** How contests number their problems: `a`, `1850a`, `abc300_a`, `p1001`. */
const CONTEST_LABEL = /^((\d{3,}|[a-z]{3}\d+[-_]?)?[a-z](?![a-z])(?!\d{4})|p?\d{4,}(?![a-z\d]))/;

export function isSourceFile(path: string): boolean {
  return ENDINGS.has(extname(path)) && !needsMissingRareToolchain(path);
}

export function readStem(path: string): string {
  return basename(path, extname(path)).toLowerCase();
}

/** Whether a name such as `sol2` or `brute_force` is made of common words and numbers alone. */
export function isCommonName(name: string): boolean {
  const words = name.split(/[\d\s_.-]+/).filter((word) => word !== '');
  return words.length > 0 && words.every((word) => COMMON_WORDS.has(word));
}

export function isAgainstSolution(text: string, name: string): boolean {
  return !isContestName(name) && AGAINST_SOLUTION.test(text.slice(name.length));
}

/** `a1` and `a-slow` start with `a`, but `ab` does not, nor `p10` with `p1`. */
export function startsWithName(text: string, name: string): boolean {
  if (!text.startsWith(name)) return false;
  return !(/\d$/.test(name) ? /^[\p{L}\d]/u : /^\p{L}/u).test(text.slice(name.length));
}

/** `a-1` for `sample-a-1`. */
export function dropCommonStart(text: string): string {
  const [start, word = ''] = /^([a-z]+)[-_ .]+(?=[a-z])/.exec(text) ?? [];
  return start !== undefined && COMMON_WORDS.has(word) ? text.slice(start.length) : text;
}

export function findContestLabel(text: string): string | null {
  return CONTEST_LABEL.exec(text)?.[0] ?? null;
}

/** Letters after `o` are left out: `s.cpp` and `x.py` are short for something else. */
export function isContestName(name: string): boolean {
  return /^(?![p-z]$)./.test(findContestLabel(name) ?? '');
}

/**
 * The name by which a solution may tell its problem: `a` for a.cpp and for a/main.cpp. Null for sol.cpp in the
 * problem's `folder`, and for what a compiler calls its output by default.
 */
export function nameSolution(path: string, folder: string): string | null {
  const stem = readStem(path);
  if (!isCommonName(stem) && !/^a\.(out|exe)$/.test(basename(path))) return dropCommonStart(stem);

  const parent = dirname(path);
  const isOwnFolder = parent !== folder && parent !== process.cwd();
  const name = basename(parent).toLowerCase();
  return isOwnFolder && !isCommonName(name) ? name : null;
}
