import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, join, relative } from 'node:path';
import { tryStat } from '../../cache/stamps.ts';
import { listEntries } from '../../execution/real-paths.ts';
import { NotAProgramError, UserError } from '../../model/error.ts';
import { displayPath, isWithin } from '../../model/locations.ts';
import type { BuildResult } from '../../model/program.ts';
import { finishBuild } from '../built.ts';
import { type BuildDirectory, compile, listSourcePaths, type MakeResult } from '../compile.ts';
import { readGlue } from '../glue.ts';
import type { BuildJob } from '../job.ts';
import { findProgram } from '../search-path.ts';
import { copySources, decodeSource, findOrigin } from '../sources.ts';
import { choosePythonEntry } from './entry.ts';
import { offerFastStart } from './fast-start.ts';
import { describeImportRule, guardImports } from './import-rule.ts';
import { findPythonToolchain, type PythonToolchain } from './toolchain.ts';

const SCAN_NAME = 'scan.json';

interface Module {
  readonly path: string;
  /** False for one that was found through PYTHONPATH. */
  readonly isOwn: boolean;
  readonly error: { readonly line: number; readonly message: string } | null;
  readonly imports: readonly { readonly name: string; readonly line: number; readonly isOwn: boolean }[];
}

/** What scan.py prints. */
interface Scan {
  readonly modules: readonly Module[];
  /** What the script imports for certain before it does anything that could change how a module loads. */
  readonly preloads: readonly string[];
  readonly probedPaths: readonly string[];
  /** Python lists these folders to find the modules. */
  readonly folders: readonly string[];
}

function takeTopName(dotted: string): string {
  return dotted.split('.')[0] ?? '';
}

/** The first syntax error or forbidden import in the program's own modules. */
function findFault(
  { settings, sources }: BuildJob,
  modules: readonly Module[],
  standard: readonly string[],
): string | null {
  const allowed = settings.pythonImports ?? null;
  for (const { path, error, imports } of modules.filter(({ isOwn }): boolean => isOwn)) {
    const place = displayPath(findOrigin(sources, path));
    if (error !== null) return `${place}:${error.line}: ${error.message}`;
    if (allowed === null) continue;

    for (const { name, line, isOwn } of imports) {
      if (isOwn || ['__main__', ...standard].includes(takeTopName(name))) continue;
      if (allowed.some((prefix): boolean => `${name}.`.startsWith(`${prefix}.`))) continue;
      return `${place}:${line}: this problem does not allow importing ${name}. ${describeImportRule(allowed)}`;
    }
  }
  return null;
}

export function isInstalled({ importFolders }: PythonToolchain, topName: string): boolean {
  const holdsIt = (folder: string): boolean =>
    tryStat(join(folder, topName)) !== null ||
    (tryStat(folder)?.isDirectory()
      ? readdirSync(folder).some((entry): boolean => entry.includes(topName))
      : tryStat(folder) !== null);
  return importFolders.toReversed().some(holdsIt);
}

/** A module that the problem promises and this host lacks is not the contestant's fault. */
function requireInstalled(
  { settings, name }: BuildJob,
  toolchain: PythonToolchain,
  imported: readonly string[],
): void {
  const promised = settings.pythonImports?.map(takeTopName) ?? [];
  const missing = imported
    .map(takeTopName)
    .find((top) => promised.includes(top) && !isInstalled(toolchain, top));
  if (missing === undefined) return;

  throw new UserError(
    `${name} imports ${missing}, which the problem allows but ${toolchain.executable} does not have.`,
    'Install it with pip, or activate an environment that has it.',
  );
}

/** Standard modules' names that files beside the script have, though it does not import those files. */
function listStrays(
  { sources }: BuildJob,
  modules: readonly Module[],
  standard: readonly string[],
): Set<string> {
  const { folder, ownFolder, namedPath } = sources;
  // From a copy it could not reach the modules that it finds above its folder.
  const canMove = modules.every(({ path, isOwn }): boolean => !isOwn || isWithin(path, folder));
  if (namedPath === null || folder !== ownFolder || !canMove) return new Set();

  const isStray = (stem: string): boolean =>
    standard.includes(stem) && !modules.some(({ path }): boolean => path === join(folder, `${stem}.py`));
  const stems = listEntries(folder).flatMap(({ name }) => (name.endsWith('.py') ? [name.slice(0, -3)] : []));
  return new Set(stems.filter(isStray));
}

/** With the top-level names that it imports from neither its own files nor the standard library. */
export type PythonBuild = BuildResult & { readonly packages?: readonly string[] };

export async function buildPython(job: BuildJob): Promise<PythonBuild> {
  const { sources, language } = job;
  const entry = choosePythonEntry(job);
  if (
    /^#!.*\b(python|pypy)2\b/.test(decodeSource(entry)) &&
    job.source.language === undefined &&
    language.like === null
  ) {
    throw new NotAProgramError(
      `${job.name} asks for Python 2, which is not supported.`,
      'Port it, or run it with -c.',
    );
  }
  const toolchain = await findPythonToolchain(job, findProgram(language));
  const { executable, readablePaths, environment, libraryFolders, standardModules } = toolchain;

  async function make({ outputFolder, scan }: BuildDirectory): Promise<MakeResult> {
    const request = JSON.stringify({ script: entry.path, libraryFolders, standard: standardModules });
    const words = [
      executable,
      '-I',
      '-S',
      '-B',
      '-X',
      'utf8',
      '-W',
      'ignore',
      '-c',
      readGlue('scan.py'),
      request,
    ];
    const { diagnostics, stdout } = await scan({ words, readablePaths, environment });
    if (diagnostics !== null) return { diagnostics, userPaths: [] };

    // A module that it may not have is left out, and importing it fails when the script runs.
    const found: Scan = JSON.parse(stdout);
    const modules = found.modules.filter(({ path, isOwn }): boolean => !isOwn || sources.mayImport(path));
    writeFileSync(join(outputFolder, SCAN_NAME), JSON.stringify({ ...found, modules }));
    return {
      diagnostics,
      userPaths: modules.map(({ path }): string => path),
      probedPaths: found.probedPaths,
    };
  }

  // What is hidden decides which modules the scan can see.
  const hiddenCode = job.settings.hiddenPaths.filter((path): boolean => !/\.(?!py$)\w+$/.test(path));
  const compiled = await compile(job, {
    keyParts: [toolchain.identity, relative(sources.folder, entry.path)],
    place: [
      sources.folder,
      ...hiddenCode,
      '',
      ...job.settings.readablePaths,
      '',
      ...(job.settings.submissionPaths ?? []),
    ],
    libraryFolders,
    make,
  });
  if (compiled.kind === 'compile-error') return compiled;

  const { modules, preloads, folders }: Scan = JSON.parse(
    readFileSync(join(compiled.folder, SCAN_NAME), 'utf8'),
  );
  const standard = standardModules.split(' ');
  const message = findFault(job, modules, standard);
  if (message !== null)
    return {
      kind: 'compile-error',
      message,
      sourcePaths: listSourcePaths(sources, compiled.dependencies.userPaths),
    };
  requireInstalled(
    job,
    toolchain,
    preloads.filter((dotted): boolean => !standard.includes(dotted)),
  );

  // On a judge the script is alone. Here a stray bisect.py beside it would be loaded by `import random`.
  const strays = listStrays(job, modules, standard);
  if (strays.size > 0)
    return buildPython({ ...job, sources: await copySources(job, sources, sources.files, strays) });

  // A file named like a standard module would stand in for it in a cold start, but not in one that preloads.
  const shadowsStandard = modules.some(
    ({ path }): boolean =>
      standard.includes(basename(path, '.py')) && path === join(entry.path, '..', basename(path)),
  );
  const ownPaths = modules.flatMap(({ path, isOwn }) => (isOwn ? [path] : []));
  const guard = guardImports(job.settings.pythonImports ?? null, standardModules, ownPaths);
  const canFork = guard.length === 0 && language.runFlags.length === 0 && !shadowsStandard;
  const built = finishBuild(job, compiled, {
    words: [executable, ...language.runFlags, ...guard, entry.path],
    entryPath: entry.origin,
    readablePaths,
    environment,
    libraryFolders,
    listablePaths: folders,
    fastStart: canFork ? offerFastStart(executable, entry.path, preloads, toolchain.isCPython) : null,
    usesSemaphores: preloads.some((name): boolean => name.startsWith('multiprocessing')),
  });

  const importedNames = modules.flatMap(({ imports }) =>
    imports.filter(({ isOwn }): boolean => !isOwn).map(({ name }): string => takeTopName(name)),
  );
  return {
    ...built,
    packages: importedNames.filter((name) => !['', '__main__', ...standard].includes(name)),
  };
}
