import { existsSync, realpathSync } from 'node:fs';
import { basename, join, posix } from 'node:path';
import { readHeadText } from '../../../model/content.ts';
import { UserError } from '../../../model/error.ts';
import { displayPath, isWithin } from '../../../model/locations.ts';
import type { TestOptions } from '../../../model/options.ts';
import type { TestCase } from '../../../model/problem.ts';
import { OPENING_BYTES, REPORT_OPENINGS } from '../../../model/report-openings.ts';
import { quoteWord } from '../../../model/shell-words.ts';
import { groupStoredCases } from '../../case-files/find.ts';
import { sortNaturally } from '../../case-files/natural-order.ts';
import { isStrayFile, withoutExtension } from '../../case-files/pair.ts';
import { walkFiles } from '../../case-files/walk.ts';
import { emptyProblem, type OpenedProblem, PACKAGE_POLICIES } from '../../empty.ts';
import { isSourceFile } from './names.ts';
import type { LooseRequest } from './request.ts';

/** Where AtCoder's tools keep the seeds, seen from the tools' folder and from the one above it. */
const SEED_FOLDERS = ['in', join('tools', 'in')];
/** A script with its interpreter's path, or an executable of Linux, Windows or macOS as UTF-8 reads it. */
const PROGRAM_OPENING = /^(#! ?\/\w+\/|.ELF[\s\S]*\0|MZ[\s\S]*\0|\ufffd{3}[\s\S]*\0)/;
const LISTED_NAMES = 5;

function listSome(names: readonly string[]): string {
  const rest = names.length - LISTED_NAMES;
  return names.slice(0, LISTED_NAMES).join(', ') + (rest > 0 ? ` and ${rest} more` : '');
}

function resolveExisting(paths: readonly (string | undefined)[]): string[] {
  return paths.flatMap((path) => (path !== undefined && existsSync(path) ? [realpathSync.native(path)] : []));
}

function isProgramOrReport(path: string): boolean {
  if (isSourceFile(basename(path)) || /\.(h|hpp|html?|md)$/i.test(path)) return true;

  const head = readHeadText({ kind: 'file', path }, OPENING_BYTES);
  // A shell makes the target of `>` before the command starts.
  if (head === '') return /\.(json|xml|csv|log)$/i.test(path);
  return [PROGRAM_OPENING, ...Object.values(REPORT_OPENINGS)].some((opening) => opening.test(head));
}

function makeCases(folder: string, paths: readonly string[]): TestCase[] {
  const takenNames = new Set(paths);
  return sortNaturally(paths, (path) => path).map((path): TestCase => {
    const name = takenNames.has(withoutExtension(path)) ? path : withoutExtension(path);
    takenNames.add(name);
    return {
      name,
      group: path.includes('/') ? posix.dirname(path) : 'cases',
      origin: { kind: 'stored', input: { kind: 'file', path: join(folder, path) }, answer: null },
    };
  });
}

/** The folder of seeds near the current one, if there is one. */
export function findSeedFolder(): string | undefined {
  const [first, second] = new Set(resolveExisting(SEED_FOLDERS));
  if (second === undefined) return first;
  throw new UserError(`Both ${SEED_FOLDERS.join(' and ')} may hold the inputs.`, 'Name one with -p.');
}

/** Reads the folder of an optimisation problem, where every file is an input unless it is plainly something else. */
export function readInputFolder(folder: string, request: LooseRequest): OpenedProblem {
  const { scorer, interactor, baseline, saveOutputs }: TestOptions = request.options ?? {};
  const [outputFolder] = resolveExisting([saveOutputs]);
  if (outputFolder === folder) {
    throw new UserError(
      `--save-outputs ${saveOutputs}: this is the folder of the inputs.`,
      'Name another folder, such as out.',
    );
  }

  // A program or the saved outputs may be a folder inside this one.
  const ownPaths = resolveExisting([
    ...(request.solutionPaths ?? []),
    scorer,
    interactor,
    baseline,
    saveOutputs,
  ]).filter((path) => !isWithin(folder, path));
  const paths = walkFiles(folder).paths.filter((path) => !isStrayFile(path));
  const knownPaths = new Set(paths);
  const isInput = (path: string): boolean => {
    const realPath = realpathSync.native(join(folder, path));
    const isAnswer = /\.(out|ans)$/.test(path) && knownPaths.has(path.replace(/\w+$/, 'in'));
    return !isAnswer && !ownPaths.some((own) => isWithin(realPath, own)) && !isProgramOrReport(realPath);
  };
  const inputs = new Set(paths.filter(isInput));

  const seedFolder = SEED_FOLDERS.map((name) => join(folder, name)).find((path) => existsSync(path));
  const strays = [...inputs].filter((path) => seedFolder && !isWithin(join(folder, path), seedFolder));
  if (seedFolder !== undefined && strays.length > 0) {
    throw new UserError(
      `With --scorer, every file in ${displayPath(folder)} would be an input, ${listSome(strays)} included.`,
      `Name the folder that holds only inputs: -p ${quoteWord(displayPath(seedFolder))}.`,
    );
  }

  const others = paths.filter((path) => !inputs.has(path));
  const notice = `Not taken for inputs, as they are programs, documents, reports or outputs: ${listSome(others)}.`;
  return {
    ...emptyProblem(basename(folder), 'loose', folder, PACKAGE_POLICIES),
    howToAddCases: `Put the inputs in ${displayPath(folder)}, a file for each.`,
    groups: groupStoredCases(makeCases(folder, [...inputs])),
    notices: others.length > 0 ? [notice] : [],
  };
}
