import { basename } from 'node:path';
import { MEBIBYTE } from '../../../model/limits.ts';
import { PLAIN_JUDGING } from '../../../model/problem.ts';
import { groupStoredCases } from '../../case-files/find.ts';
import { emptyProblem, type OpenedProblem, PACKAGE_POLICIES } from '../../empty.ts';
import type { PackageFolder } from '../../package/folder.ts';
import { attachHashes, listCases } from './cases.ts';
import { readInfo } from './info.ts';
import { createProgramFinder, REFERENCE_NAME, readSolutions } from './programs.ts';

const NO_HASHES_NOTICE = "There is no hash.json, so nothing shows that these cases are the judge's own.";
/** The default is too low: an answer of convolution_mod_large has over 300 MB. */
const OUTPUT_LIMIT_BYTES = 512 * MEBIBYTE;

export function readLibraryChecker(files: PackageFolder): OpenedProblem {
  const path = files.require(files.findInAnyCase('info.toml') ?? 'info.toml', files.path);
  const info = readInfo(path);
  const { checker = 'checker.cpp', verifier = 'verifier.cpp' } = info;
  const findProgram = createProgramFinder(files, path, info);

  const cases = listCases(files, path, info, findProgram);
  const hashPath = files.findInAnyCase('hash.json');
  const statementPath = files.findInAnyCase('task.md');

  return {
    ...emptyProblem(basename(files.path), 'library-checker', files.path, PACKAGE_POLICIES),
    statements: statementPath === null ? {} : { en: statementPath },
    groups: groupStoredCases(hashPath === null ? cases : attachHashes(cases, hashPath)),
    limits: { cpuMs: Math.max(1, Math.round(info.timelimit * 1000)), outputBytes: OUTPUT_LIMIT_BYTES },
    judging: { ...PLAIN_JUDGING, checkers: [{ source: findProgram(checker), protocol: 'testlib' }] },
    reference: findProgram(`sol/${REFERENCE_NAME}`),
    validators: [{ source: findProgram(verifier), args: [], validExitCodes: [0] }],
    solutions: readSolutions(info, findProgram),
    secretPaths: files.secrets(['sol', 'gen', 'in', 'out', hashPath ?? 'hash.json']),
    notices: hashPath === null ? [NO_HASHES_NOTICE] : [],
  };
}
