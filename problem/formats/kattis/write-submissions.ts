import { posix } from 'node:path';
import { stringify } from 'yaml';
import { textContent } from '../../../model/content.ts';
import { MEBIBYTE } from '../../../model/limits.ts';
import { GRADED_STEM, type KnownSolution } from '../../../model/problem.ts';
import {
  type ExportSource,
  type Files,
  inFolder,
  type PortableProgram,
  plainName,
  type Written,
} from '../../export/source.ts';
import { DEFAULT_ENTRIES } from './expectations.ts';
import { writeClaims } from './write-claims.ts';
import { takesGraderIn } from './write-graders.ts';
import { isDraft } from './write-version.ts';

const FOLDERS_BY_FAILURES: Readonly<Record<string, string>> = {
  WA: 'wrong_answer',
  TLE: 'time_limit_exceeded',
  RE: 'run_time_error',
  MLE: 'run_time_error',
};

const NODE_ADDRESS_SPACE_BYTES = 1024 * MEBIBYTE;
const APART_PREFIX = 'javascript_';
const PYTHON_ENTRY = '__main__.py';
// problemtools starts main.py, or else whichever file sorts first.
const PYTHON_STARTER = `import os, runpy\n\nrunpy.run_path(os.path.join(os.path.dirname(os.path.abspath(__file__)), '${PYTHON_ENTRY}'), run_name='__main__')\n`;

/** Returns null if none of Kattis's submission folders matches what the solution is expected to do. */
function findVerdictFolder({ expectations }: KnownSolution): string | null {
  const { permitted = [], required = [] } = expectations.find(({ cases }) => cases === null) ?? {};
  if (required.length === 0) return permitted.join() === 'AC' ? 'accepted' : null;
  const folders = new Set(
    required.filter((verdict) => verdict !== 'OLE').map((verdict) => FOLDERS_BY_FAILURES[verdict]),
  );
  return folders.size === 1 ? ([...folders][0] ?? null) : null;
}

/** Whether the setter states that it fails some group, or gets less than the full score. */
function losesSubtask({ problem }: ExportSource, { expectations }: KnownSolution): boolean {
  return expectations.some(
    ({ isSubtaskClaim, required, score }) =>
      isSubtaskClaim &&
      (required.length > 0 || (score !== undefined && score.max < (problem.scoring?.maxScore ?? 0))),
  );
}

/** Returns null for a program that Kattis could not start. */
function layOutProgram(stem: string, { language, entry, files }: PortableProgram): Files | null {
  const { [entry]: main, ...others } = files;
  const paths = Object.keys(others);
  if (main === undefined || language === 'scripted') return null;
  if (language === 'javascript') return entry.endsWith('.mjs') ? null : { [`${stem}.js`]: main };
  // A Java file must keep the name of its class.
  if (paths.length === 0 && language !== 'other') return { [stem + posix.extname(entry)]: main };
  if (language !== 'python') return inFolder(stem, files);
  if (entry.includes('/')) return null;

  const needsStarter = paths.some((path) => path < PYTHON_ENTRY);

  return inFolder(stem, {
    ...(needsStarter && { 'main.py': textContent(PYTHON_STARTER) }),
    ...others,
    [PYTHON_ENTRY]: main,
  });
}

/** For a solution that a grader calls. Returns null where that grader is not exported. */
function layOutFunction(stem: string, program: PortableProgram): Files | null {
  const { language, entry, files } = program;
  if (language !== 'python') return takesGraderIn(language) ? layOutProgram(stem, program) : null;

  const { [entry]: main, ...others } = files;
  if (main === undefined || entry.includes('/')) return null;
  // A folder has its own solution.py.
  return inFolder(stem, `${GRADED_STEM}.py` in files ? files : { ...others, [`${GRADED_STEM}.py`]: main });
}

/** problemtools limits a submission's address space, and under a small limit Node does not start. */
function failsToStart(source: ExportSource, { language }: PortableProgram): boolean {
  return isDraft(source) && language === 'javascript' && source.limits.memoryBytes < NODE_ADDRESS_SPACE_BYTES;
}

/**
 * A solution that problemtools cannot start goes to a folder that problemtools ignores, unless no accepted
 * solution would then be left.
 */
function chooseFolder(source: ExportSource, solution: ExportSource['solutions'][number]): string | null {
  const own = findVerdictFolder(solution);
  if (own === null && !losesSubtask(source, solution)) return null;

  // Kattis calls a partial score accepted. So in a scored problem a failing solution goes to rejected/, whose
  // rule looks at single cases.
  const folder = own === null || (source.problem.scoring !== null && own !== 'accepted') ? 'rejected' : own;
  const isSetApart =
    failsToStart(source, solution.program) &&
    source.solutions.some(
      (other) => !failsToStart(source, other.program) && findVerdictFolder(other) === 'accepted',
    );

  return isSetApart ? APART_PREFIX + folder : folder;
}

function collectNotices(
  source: ExportSource,
  folders: ReadonlySet<string>,
  omitted: readonly string[],
): string[] {
  const unstarted = source.solutions
    .filter(({ program }) => failsToStart(source, program))
    .map(({ name }) => name);
  return [
    omitted.length > 0 && `Left out, as the format has no place for them: ${omitted.join(', ')}.`,
    unstarted.length > 0 &&
      `problemtools cannot start Node under a memory limit below 1 GB, so it cannot run ${unstarted.join(', ')}.`,
    !isDraft(source) &&
      source.solutions.some(({ program }) => program.language === 'javascript') &&
      'BAPCtools runs the JavaScript solutions only if a languages.yaml gives it Node.',
    !folders.has('accepted') && 'Kattis wants an accepted solution, and the problem has none to export.',
  ].filter((notice) => notice !== false);
}

/** `groupPaths` are the groups' folders under data/. */
export function writeSubmissions(source: ExportSource, groupPaths: ReadonlyMap<string, string>): Written {
  const entries: Record<string, unknown> = {};
  const files: Record<string, Files[string]> = {};
  const [stems, folders, omitted] = [new Set<string>(), new Set<string>(), [] as string[]];
  for (const solution of source.solutions) {
    const folder = chooseFolder(source, solution);
    const { name, base } = posix.parse(solution.name);

    // Kattis ignores the extension when it tells programs apart, so the stems must differ.
    let stem = plainName(stems.has(`${folder}/${plainName(name)}`) ? base : name);
    while (stems.has(`${folder}/${stem}`)) stem += '_';
    const own = (source.problem.hasGraders ? layOutFunction : layOutProgram)(stem, solution.program);

    if (folder === null || own === null) {
      omitted.push(solution.name);
      continue;
    }

    Object.assign(files, inFolder(folder, own));
    stems.add(`${folder}/${stem}`);
    folders.add(folder);

    const claims = isDraft(source) ? {} : writeClaims(solution, groupPaths);
    const [ownName] = Object.keys(own).map((path) => path.split('/')[0]);
    if (Object.keys(claims).length > 0) entries[`${folder}/${ownName}`] = claims;
  }

  const rules = [...folders]
    .filter((folder) => folder.startsWith(APART_PREFIX))
    .map((folder) => [folder, DEFAULT_ENTRIES[folder.slice(APART_PREFIX.length)]]);
  Object.assign(entries, Object.fromEntries(rules));
  if (Object.keys(entries).length > 0) files['submissions.yaml'] = textContent(stringify(entries));

  return { files: inFolder('submissions', files), notices: collectNotices(source, folders, omitted) };
}
