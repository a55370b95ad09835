import { lstatSync, mkdirSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { extname, join } from 'node:path';
import { parseDocument, stringify } from 'yaml';
import { createFile, textContent } from '../../model/content.ts';
import { MEBIBYTE } from '../../model/limits.ts';
import { PROBLEM_FILE_NAME } from '../../problem/built-in.ts';
import { LARGEST_COMPANION_BYTES } from '../../problem/formats/loose/companion.ts';
import { formatValue } from '../replay.ts';
import { markAsTemplateCopy } from '../saved-last/template-copies.ts';
import { findIndex, nameFolder } from './names.ts';
import type { ReceivedProblem } from './received.ts';
import { isProgramName, type SolutionFile } from './template.ts';

export interface SavedProblem {
  /** Its name, below the folder that is listened in. */
  readonly folder: string;
  /** False for a problem that was received before. */
  readonly isNew: boolean;
  /** The name of the copy of the template, if one was made now. */
  readonly solution: string | null;
  /** The samples in the folder are not those that were received now. */
  readonly hasOtherSamples: boolean;
}

const SAMPLES_FOLDER = 'samples';
const INTERACTIVE_NOTE = `# To judge it, add "interactor: FILE". Each samples/*.in is then that program's input.
# They are as the statement shows them, so they may need rewriting.
`;

function formatProblemFile({
  name,
  url,
  isInteractive,
  limits,
  files,
  inputPattern,
}: ReceivedProblem): string {
  const { cpuMs, memoryBytes } = limits;
  const settings = {
    name: name || undefined,
    url,
    limits: (cpuMs ?? memoryBytes) && {
      time: formatValue('durationMs', cpuMs),
      memory: formatValue('sizeBytes', memoryBytes),
    },
    files: (files.input ?? files.output) && files,
    interactive: isInteractive || undefined,
  };

  return [
    stringify(settings, { lineWidth: 0 }),
    isInteractive ? INTERACTIVE_NOTE : '',
    inputPattern === null
      ? ''
      : '# The judge gives no fixed name for the input file. If the solution opens files, name them:\n# files: { input: in.txt, output: out.txt }\n',
  ].join('');
}

function listSampleFiles({ samples }: ReceivedProblem): (readonly [name: string, text: string])[] {
  return samples.flatMap(({ input, output }, index) => [
    [join(SAMPLES_FOLDER, `${index + 1}.in`), input] as const,
    [join(SAMPLES_FOLDER, `${index + 1}.out`), output] as const,
  ]);
}

/** Null for anything but a readable, regular file of at most that size. */
function tryRead(path: string, largestBytes: number): Buffer | null {
  try {
    const status = lstatSync(path);
    return status.isFile() && status.size <= largestBytes ? readFileSync(path) : null;
  } catch {
    return null;
  }
}

/** Leaves out what differs between two visits to one problem: its language, and Codeforces' two paths to it. */
function normalizeUrl(url: string): string {
  return url
    .replace(/^https?:\/\/(www\.)?/, '')
    .replace(/[?&](locale|lang)=[\w-]*$/, '')
    .replace(/\/problemset\/problem\/(\d+)\//, '/contest/$1/problem/')
    .replace(/\/$/, '');
}

/** The file may be in the middle of an edit, so mistakes in its other keys do not matter. */
function holdsProblem(folder: string, { name, url }: ReceivedProblem): boolean {
  const text = tryRead(join(folder, PROBLEM_FILE_NAME), MEBIBYTE)?.toString() ?? '';
  const saved = parseDocument(text, { logLevel: 'silent' });
  const savedUrl = saved.get('url');
  if (typeof savedUrl !== 'string' || normalizeUrl(savedUrl) !== normalizeUrl(url)) return false;

  // Some judges show a whole contest at one address. An index is in the folder's name, and tells them apart.
  return (url !== '' && findIndex(name, url) !== null) || (saved.get('name') ?? '') === name;
}

function writeSolution(folder: string, solution: SolutionFile | null): string | null {
  if (solution === null) return null;

  const path = join(folder, solution.name);
  createFile({ kind: 'bytes', bytes: solution.bytes }, path);
  markAsTemplateCopy(path);
  return solution.name;
}

/** The folder is made here, so nothing in it is the user's, and a failure may remove it all. */
function writeFolder(folder: string, problem: ReceivedProblem, solution: SolutionFile | null): void {
  mkdirSync(folder);
  try {
    createFile(textContent(formatProblemFile(problem)), join(folder, PROBLEM_FILE_NAME));
    mkdirSync(join(folder, SAMPLES_FOLDER));
    for (const [name, text] of listSampleFiles(problem)) createFile(textContent(text), join(folder, name));
    writeSolution(folder, solution);
  } catch (error) {
    rmSync(folder, { recursive: true, force: true });
    throw error;
  }
}

/** A sample that is changed or gone may be the user's doing, so all that is ever added is a missing solution. */
function revisitFolder(
  folder: string,
  problem: ReceivedProblem,
  solution: SolutionFile | null,
): Pick<SavedProblem, 'solution' | 'hasOtherSamples'> {
  const hasSolution = readdirSync(folder).some(
    (name) => isProgramName(name) || (solution !== null && extname(name) === extname(solution.name)),
  );
  return {
    solution: writeSolution(folder, hasSolution ? null : solution),
    hasOtherSamples: listSampleFiles(problem).some(
      ([name, text]) => !tryRead(join(folder, name), LARGEST_COMPANION_BYTES)?.equals(Buffer.from(text)),
    ),
  };
}

/** Finds the problem's folder below `parent`, or makes one. It replaces no file, and writes through no link. */
export function saveProblem(
  parent: string,
  problem: ReceivedProblem,
  solution: SolutionFile | null,
): SavedProblem {
  const stem = nameFolder(problem.name, problem.url);
  const entries = readdirSync(parent, { withFileTypes: true });

  const namesakes = new RegExp(`^${stem}(-\\d+)?$`, 'i');
  const own = entries.find(
    (entry) =>
      entry.isDirectory() && namesakes.test(entry.name) && holdsProblem(join(parent, entry.name), problem),
  );
  if (own !== undefined)
    return { folder: own.name, isNew: false, ...revisitFolder(join(parent, own.name), problem, solution) };

  // `A` takes the name `a` too, as it does on macOS and Windows.
  const takenNames = new Set(entries.map(({ name }) => name.toLowerCase()));
  let folder = stem;
  for (let number = 2; takenNames.has(folder); number += 1) folder = `${stem}-${number}`;

  writeFolder(join(parent, folder), problem, solution);
  return { folder, isNew: true, solution: solution?.name ?? null, hasOtherSamples: false };
}
