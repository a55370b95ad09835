import { posix } from 'node:path';
import { stringify } from 'yaml';
import { textContent } from '../../model/content.ts';
import { MEBIBYTE } from '../../model/limits.ts';
import type { KnownSolution } from '../../model/problem.ts';
import { DEFAULT_ENTRIES } from '../kattis/expectations.ts';
import {
  type ExportSource,
  type Files,
  inFolder,
  type PortableProgram,
  plainName,
  type Written,
} from './source.ts';

const FOLDERS_BY_FAILURES: Readonly<Record<string, string>> = {
  WA: 'wrong_answer',
  TLE: 'time_limit_exceeded',
  RE: 'run_time_error',
  MLE: 'run_time_error',
};

const NODE_ADDRESS_SPACE_BYTES = 1024 * MEBIBYTE;
const PYTHON_ENTRY = '__main__.py';
// problemtools starts main.py, or else whichever file sorts first.
const PYTHON_STARTER = `import os, runpy\n\nrunpy.run_path(os.path.join(os.path.dirname(os.path.abspath(__file__)), '${PYTHON_ENTRY}'), run_name='__main__')\n`;

/** Null where no folder of the format says what is expected of it. */
function folderOf({ expectations }: KnownSolution): string | null {
  const { permitted = [], required = [] } = expectations.find(({ cases }) => cases === null) ?? {};
  if (required.length === 0) return permitted.join() === 'AC' ? 'accepted' : null;
  const folders = new Set(
    required.filter((verdict) => verdict !== 'OLE').map((verdict) => FOLDERS_BY_FAILURES[verdict]),
  );
  return folders.size === 1 ? ([...folders][0] ?? null) : null;
}

/** Null for a program that could not be started there. */
function filesOf(stem: string, { language, entry, files }: PortableProgram): Files | null {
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

/**
 * problemtools limits a submission's address space, and under a small limit Node does not start. Such solutions go
 * to folders that only submissions.yaml explains, which it passes over, unless that would leave it none accepted.
 */
function setsNodeApart({ solutions, limits }: ExportSource): boolean {
  const hasOther = solutions.some(
    (solution) => solution.program.language !== 'javascript' && folderOf(solution) === 'accepted',
  );
  return hasOther && limits.memoryBytes < NODE_ADDRESS_SPACE_BYTES;
}

export function kattisSubmissions(source: ExportSource): Written {
  const { solutions } = source;
  const isNodeApart = setsNodeApart(source);
  const rules: Record<string, unknown> = {};
  const files: Record<string, Files[string]> = {};
  const [stems, omitted] = [new Set<string>(), [] as string[]];
  for (const solution of solutions) {
    const ownFolder = folderOf(solution);
    // Kattis calls a partial score accepted, so there only the folder that goes by single cases says the truth.
    const usualFolder =
      source.problem.scoring !== null && ownFolder !== null && ownFolder !== 'accepted'
        ? 'rejected'
        : ownFolder;
    const isApart = usualFolder !== null && isNodeApart && solution.program.language === 'javascript';
    const folder = isApart ? `javascript_${usualFolder}` : usualFolder;
    if (isApart) rules[`javascript_${usualFolder}`] = DEFAULT_ENTRIES[usualFolder];
    const { name, base } = posix.parse(solution.name);
    // The format tells programs apart by their names less the extension.
    let stem = plainName(stems.has(`${folder}/${plainName(name)}`) ? base : name);
    while (stems.has(`${folder}/${stem}`)) stem += '_';
    const own = folder === null ? null : filesOf(stem, solution.program);
    if (own === null) omitted.push(solution.name);
    else Object.assign(files, inFolder(`submissions/${folder}`, own));
    stems.add(`${folder}/${stem}`);
  }
  const apart = Object.keys(rules).map((folder) => `submissions/${folder}`);
  if (apart.length > 0) files['submissions/submissions.yaml'] = textContent(stringify(rules));
  const hasAccepted = Object.keys(files).some((path) => path.startsWith('submissions/accepted/'));
  return {
    files,
    notices: [
      ...(omitted.length > 0
        ? [`Left out, as the format has no place for them: ${omitted.join(', ')}.`]
        : []),
      ...(apart.length > 0
        ? [`problemtools cannot start Node within the memory limit, so it will not run ${apart.join(', ')}.`]
        : []),
      ...(!isNodeApart &&
      source.limits.memoryBytes < NODE_ADDRESS_SPACE_BYTES &&
      solutions.some(({ program }) => program.language === 'javascript')
        ? [
            'problemtools cannot start Node under a memory limit below 1 GB. Raise it, or add an accepted solution in another language.',
          ]
        : []),
      ...(hasAccepted ? [] : ['Kattis wants an accepted solution, and the problem has none to export.']),
    ],
  };
}
