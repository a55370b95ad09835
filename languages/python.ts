import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, dirname, join, relative } from 'node:path';
import { stampFile, tryStat } from '../cache/stamps.ts';
import { NotAProgramError, UserError } from '../model/error.ts';
import type { BuildResult } from '../model/program.ts';
import { builtFrom } from './built.ts';
import { compile, compileError, type Workshop } from './compile.ts';
import { entryOf } from './entry.ts';
import type { BuildJob } from './job.ts';
import { FORK_SERVER } from './python-fork-server.ts';
import { isPythonFile, takePythonModules } from './python-modules.ts';
import { findFault, type Module, modulesInUse, preloadsOf, topNameOf } from './python-rules.ts';
import { outlineOf, PARSE_PYTHON, type PythonNode, type PythonOutline } from './python-syntax.ts';
import { type PythonToolchain, pythonToolchain } from './python-toolchain.ts';
import { findProgram } from './search-path.ts';
import { textOf } from './sources.ts';
import { argumentFor, stagedPath } from './stage.ts';

const OUTLINES_NAME = '.outlines.json';

/** Modules on PYTHONPATH are edited in place, which no folder's time shows. */
function installedStamps(
  toolchain: PythonToolchain,
  mentioned: ReadonlySet<string>,
  standard: readonly string[],
): string[] {
  const paths = [...mentioned]
    .filter((dotted): boolean => !standard.includes(topNameOf(dotted)))
    .flatMap((dotted): string[] =>
      dotted.split('.').map((_, index, parts) => join(...parts.slice(0, index + 1))),
    );
  return toolchain.importFolders.flatMap((folder): string[] =>
    [...new Set(paths)].flatMap((path) =>
      [`${path}.py`, join(path, '__init__.py')].map((name) => stampFile(join(folder, name))),
    ),
  );
}

/** A module that the problem promises and this host lacks is not the contestant's fault. */
function requireInstalled(
  { settings, name }: BuildJob,
  toolchain: PythonToolchain,
  imported: readonly string[],
): void {
  const promised = settings.pythonImports?.map(topNameOf) ?? [];
  const isIn = (folder: string, top: string): boolean =>
    tryStat(join(folder, top)) !== null ||
    (tryStat(folder)?.isDirectory()
      ? readdirSync(folder).some((entry): boolean => entry.includes(top))
      : tryStat(folder) !== null);
  const missing = imported
    .map(topNameOf)
    .find(
      (top): boolean =>
        promised.includes(top) && !toolchain.importFolders.toReversed().some((folder) => isIn(folder, top)),
    );
  if (missing === undefined) return;
  throw new UserError(
    `${name} imports ${missing}, which the problem allows but ${toolchain.executable} does not have.`,
    'Install it with pip, or activate an environment that has it.',
  );
}

export async function buildPython(job: BuildJob): Promise<BuildResult> {
  const { sources, language } = job;
  const entry = entryOf(job, /__name__\s*==\s*['"]__main__/);
  if (
    /^#!.*\b(python|pypy)2\b/.test(textOf(entry)) &&
    job.source.language === undefined &&
    language.like === null
  ) {
    throw new NotAProgramError(
      `${job.name} asks for Python 2, which is not supported.`,
      'Port it, or run it with -c.',
    );
  }
  const toolchain = await pythonToolchain(job.cache, findProgram(language));
  const standard = toolchain.standardModules.split(' ');
  const mentioned = takePythonModules(sources, entry);
  const files = [...sources.files.values()].filter((file): boolean => file === entry || isPythonFile(file));

  async function make({ outputFolder, run }: Workshop): Promise<string | null> {
    const treesPath = join(dirname(outputFolder), 'trees.json');
    const args = ['-I', '-S', '-W', 'ignore', '-c', PARSE_PYTHON, treesPath];
    const words = [toolchain.executable, ...args, ...files.map((file): string => argumentFor(sources, file))];
    const complaint = await run({
      words,
      readablePaths: toolchain.readablePaths,
      environment: toolchain.environment,
    });
    if (complaint !== null) return complaint;
    const trees: PythonNode[] = JSON.parse(readFileSync(treesPath, 'utf8'));
    writeFileSync(join(outputFolder, OUTLINES_NAME), JSON.stringify(trees.map(outlineOf)));
    return null;
  }

  const keyParts = [
    toolchain.identity,
    relative(sources.folder, entry.path),
    ...installedStamps(toolchain, mentioned, standard),
  ];
  const compiled = await compile(job, sources, { keyParts, keepsSources: true, make });
  if (compiled.kind === 'compile-error') return compiled;
  const outlines: PythonOutline[] = JSON.parse(readFileSync(join(compiled.folder, OUTLINES_NAME), 'utf8'));
  const modules = modulesInUse(
    files.map((file, index): Module => ({ file, outline: outlines[index] as PythonOutline })),
    entry,
  );
  const fault = findFault(job.settings.pythonImports ?? null, modules, entry, standard);
  if (fault !== null) return compileError(sources, fault);

  const preloadModules = preloadsOf(modules, entry);
  requireInstalled(
    job,
    toolchain,
    preloadModules.filter((dotted): boolean => !standard.includes(dotted)),
  );
  const scriptPath = stagedPath(sources, compiled.folder, entry.path);
  // A file named like a standard module would stand in for it in a cold start, but not in one that preloads.
  const shadowsStandard = files.some(
    ({ path }): boolean => standard.includes(basename(path, '.py')) && dirname(path) === dirname(entry.path),
  );
  const canWarm = toolchain.isCPython && language.runFlags.length === 0 && !shadowsStandard;
  return builtFrom(job, compiled, {
    words: [toolchain.executable, ...language.runFlags, scriptPath],
    readablePaths: toolchain.readablePaths,
    environment: toolchain.environment,
    copies: files.map(({ path, origin }) => ({
      kind: 'file',
      path: stagedPath(sources, compiled.folder, path),
      origin,
    })),
    fastStart: canWarm
      ? { words: [toolchain.executable, '-c', FORK_SERVER, scriptPath, ...preloadModules] }
      : null,
    usesSemaphores: preloadModules.some((name) => name.startsWith('multiprocessing')),
  });
}
