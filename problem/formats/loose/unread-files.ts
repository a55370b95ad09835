import { join, posix } from 'node:path';
import { readHeadText } from '../../../model/content.ts';
import { UserError } from '../../../model/error.ts';
import { displayPath } from '../../../model/locations.ts';
import type { TestCase } from '../../../model/problem.ts';
import { isSourceIn } from '../../../model/source-endings.ts';
import { isContestName, isSourceFile, readStem, startsWithName } from './names.ts';
import { listCaseFolders } from './nested.ts';
import type { LooseRequest } from './request.ts';

/** The role, with the name of a problem before or after it. */
const JUDGE_PROGRAM =
  /^(?:(.+)[-_.])?(checker|chk|spj|output_validator|interactor|interacter|check|judge|interact)(?:[-_.](.+))?$/;
/** People give these names to their own test scripts too. */
const VAGUE_ROLE = /^(check|judge|interact)$/;
const READS_ARGUMENTS = /testlib\.h|\bargv\s*\[\s*[12]/;
const MAY_READ_FILES = /testlib|arg[svp]|open|fstream|file|\$\{?[1-3@]/i;
const SNIFFED_BYTES = 64 * 1024;

/** Files in which other judges keep a problem's limits and checker. */
const SETTINGS_FILES: Readonly<Record<string, string>> = {
  'info.toml': 'Library Checker',
  'problem.conf': 'UOJ',
  'init.yml': 'DMOJ',
  'task.yaml': 'CMS',
  'data.yml': 'SYZOJ',
};

/** Every such file's name holds one of these, which is quicker to test than the patterns. */
const SIGNS = [
  'check',
  'chk',
  'spj',
  'output_validator',
  'interact',
  'judge',
  ...Object.keys(SETTINGS_FILES),
];

function findRole(path: string, owner: string | null): 'checker' | 'interactor' | null {
  const [, before, role, after] = (isSourceFile(path) && JUDGE_PROGRAM.exec(readStem(path))) || [];
  if (role === undefined) return null;

  const problem = before ?? after;
  const isAnothers = problem !== undefined && owner !== null && !startsWithName(problem, owner);
  if (isAnothers && (isContestName(problem) || isContestName(owner))) return null;

  const readHead = (): string => readHeadText({ kind: 'file', path }, SNIFFED_BYTES);
  if (VAGUE_ROLE.test(role) && (isSourceIn(path, 'shell') || !READS_ARGUMENTS.test(readHead()))) return null;
  // prime_checker.py may be the solution to another problem.
  const isUnrelated = problem !== undefined && (owner === null || isAnothers);
  if (isUnrelated && role === 'checker' && !MAY_READ_FILES.test(readHead())) return null;
  return role.startsWith('interact') ? 'interactor' : 'checker';
}

/**
 * Refuses a checker, an interactor or another judge's settings that lie beside or above the cases, unless the
 * options say how to judge. Nothing says how such a program is called, and ignoring it would fail right solutions.
 */
export function refuseUnreadFiles(
  folder: string,
  cases: readonly TestCase[],
  otherPaths: readonly string[],
  owner: string | null,
  { options = {}, solutionPaths = [] }: LooseRequest,
): void {
  const suspects = otherPaths.filter((path) => SIGNS.some((sign) => path.toLowerCase().includes(sign)));
  if (suspects.length === 0) return;

  const places = new Set(['.', ...listCaseFolders(cases)]);
  const { checker, interactor, compare, limits } = options;
  const saysHowToCheck = checker !== undefined || compare !== undefined;
  const paths = suspects
    .filter((path) => places.has(posix.dirname(path)))
    .map((path) => join(folder, path))
    .filter((path) => !solutionPaths.includes(path));

  for (const path of paths) {
    const shown = displayPath(path);
    const role = [checker, interactor].some((named) => named && readStem(named) === readStem(path))
      ? null
      : findRole(path, owner);
    const isSettled = role === 'checker' ? saysHowToCheck : (interactor ?? compare?.mode) !== undefined;
    if (role !== null && !isSettled) {
      throw new UserError(
        `${shown} seems to be the ${role} of these cases, but nothing says how it is called.`,
        `Add --${role} ${shown}, with --protocol kattis or oj unless it follows testlib. To judge without it, add --mode lines.`,
      );
    }

    const judge = Object.entries(SETTINGS_FILES).find(([name]) => path === join(path, '..', name))?.[1];
    if (
      judge !== undefined &&
      cases.length > 0 &&
      (limits?.cpuMs === undefined || !(saysHowToCheck || interactor))
    ) {
      throw new UserError(
        `${shown} holds a problem's settings for ${judge}, which judgekit does not read.`,
        'Give its time limit with -t, and either its checker with --checker or a comparison with --mode.',
      );
    }
  }
}
