import { accessSync, constants, existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { basename, dirname, join, relative } from 'node:path';
import { foldersUpFrom } from '../cache/stamps.ts';
import type { Language } from '../model/language.ts';
import type { BuildResult } from '../model/program.ts';
import { finishBuild } from './built.ts';
import { BINARY_NAME, type BuildDirectory, compile, type MakeResult } from './compile.ts';
import { listUnits } from './entry.ts';
import { detectFormat } from './executable-format.ts';
import { type BuildJob, NO_RUNTIME, type ProbeContext, type SourceFile } from './job.ts';
import { isWithinAny, resolveLinks } from './paths.ts';
import { findOnPath, findProgram } from './search-path.ts';
import { toArgument } from './sources.ts';
import { ask, probeOnce, type Toolchain } from './toolchain.ts';

/** Nothing is downloaded, and no C compiler is started. */
const OFFLINE = { GOPROXY: 'off', GOTOOLCHAIN: 'local', GOWORK: 'off', GOENV: 'off', CGO_ENABLED: '0' };
const ACCEPTED_NAME = /^[A-Za-z0-9][\w.-]*(?<!_test)\.go$/;
/** For `go list`: a line for each file of each package that is not Go's own. */
const LIST_FORMAT = `{{if not .Standard}}${[
  'GoFiles',
  'SFiles',
  'HFiles',
  'IgnoredGoFiles',
  'TestGoFiles',
  'XTestGoFiles',
  'EmbedFiles',
]
  .map((field): string => `{{range .${field}}}{{$.Dir}}/{{.}}\n{{end}}`)
  .join('')}{{end}}`;
const MODULE_FILES: readonly string[] = ['go.mod', 'go.sum', join('vendor', 'modules.txt')];

export function findGoToolchain(context: ProbeContext, language: Language): Promise<Toolchain> {
  const path = findProgram(language);
  return probeOnce<Toolchain>(context, 'go', path, async () => {
    const [root = '', version = ''] = (await ask(path, ['env', 'GOROOT', 'GOVERSION'])).stdout
      .trim()
      .split(/\r?\n/);
    return {
      executable: findOnPath(join(root, 'bin', 'go')) ?? path,
      version,
      readablePaths: [root, ...['src', 'pkg'].map((name): string => resolveLinks(join(root, name)))],
      environment: { ...OFFLINE, GOROOT: root },
      watchedPaths: [join(root, 'VERSION')],
    };
  });
}

/** Go keeps its compiled standard library here, which later builds would otherwise take seconds to make again. */
async function openPackageCache({ cache, workFolder }: BuildJob, toolchain: Toolchain): Promise<string> {
  const folder = await cache.store('go-packages', toolchain.identity, async (): Promise<void> => {});
  try {
    accessSync(folder, constants.W_OK);
    return folder;
  } catch {
    return mkdirSync(join(workFolder, 'go-packages'), { recursive: true }) ?? join(workFolder, 'go-packages');
  }
}

/** Go passes over files with certain names, so an overlay shows those to it under others. */
function listGoUnits(job: BuildJob): (SourceFile & { readonly shownPath: string })[] {
  const { folder, namedPath } = job.sources;
  return listUnits(job)
    .filter(
      ({ path }): boolean => path === namedPath || (dirname(path) === folder && !path.endsWith('_test.go')),
    )
    .map((unit, index) => ({
      ...unit,
      shownPath: ACCEPTED_NAME.test(basename(unit.path)) ? unit.path : join(folder, `renamed${index}.go`),
    }));
}

async function make(job: BuildJob, toolchain: Toolchain, directory: BuildDirectory): Promise<MakeResult> {
  const { sources, language, flags } = job;
  const units = listGoUnits(job);
  const names = units.map(({ shownPath }): string => toArgument(sources, { path: shownPath }));
  const renames = new Map(
    units.filter(({ path, shownPath }) => path !== shownPath).map(({ path, shownPath }) => [shownPath, path]),
  );
  const overlayPath = join(directory.folder, 'overlay.json');
  writeFileSync(overlayPath, JSON.stringify({ Replace: Object.fromEntries(renames) }));
  const options = [...flags, ...(renames.size === 0 ? [] : ['-overlay', overlayPath])];

  const packageCache = await openPackageCache(job, toolchain);
  const call = {
    readablePaths: [...toolchain.readablePaths, ...language.readablePaths],
    writablePaths: [packageCache],
    environment: { ...toolchain.environment, GOCACHE: packageCache, GOPATH: join(directory.folder, 'go') },
  };
  const listWords = [toolchain.executable, 'list', '-e', '-deps', '-f', LIST_FORMAT, ...options, ...names];
  const { stdout } = await directory.scan({ ...call, words: listWords });
  const listedPaths = stdout
    .split('\n')
    .filter((path): boolean => existsSync(path) && !units.some((unit) => unit.path === path));
  const packageFolders = [...new Set(listedPaths.map(dirname))];
  const probedPaths = [...new Set([sources.folder, ...packageFolders].flatMap(foldersUpFrom))].map((folder) =>
    join(folder, 'go.mod'),
  );
  const moduleFolders = probedPaths.filter((path): boolean => existsSync(path)).map(dirname);
  const modulePaths = job.secrets
    .dropHidden(moduleFolders.flatMap((folder) => MODULE_FILES.map((name) => join(folder, name))))
    .filter((path) => existsSync(path));

  const binaryPath = join(directory.outputFolder, BINARY_NAME);
  const { diagnostics } = await directory.run({
    ...call,
    words: [toolchain.executable, 'build', ...options, '-o', binaryPath, ...names],
    readablePaths: [...call.readablePaths, ...modulePaths, ...listedPaths.filter(sources.mayImport)],
    listablePaths: [sources.ownFolder, ...packageFolders],
  });

  const found = {
    userPaths: listedPaths.filter((path): boolean => !isWithinAny(path, toolchain.readablePaths)),
    // A new file joins the package, or the embedded pattern, of its folder.
    stampedPaths: [...modulePaths, ...packageFolders],
    probedPaths,
  };
  if (diagnostics === null)
    return {
      ...found,
      diagnostics:
        detectFormat(binaryPath).kind === 'binary' ? null : 'The program is not in `package main`.',
    };
  const restore = (text: string, [from, to]: [string, string]): string =>
    text.replaceAll(basename(from), () => relative(sources.folder, to));
  return { ...found, diagnostics: [...renames].reduce(restore, diagnostics) };
}

export async function buildGo(job: BuildJob): Promise<BuildResult> {
  const toolchain = await findGoToolchain(job, job.language);
  const compiled = await compile(job, {
    keyParts: [toolchain.identity, job.flags],
    place: [job.sources.folder],
    make: (directory) => make(job, toolchain, directory),
  });
  if (compiled.kind === 'compile-error') return compiled;
  return finishBuild(job, compiled, {
    ...NO_RUNTIME,
    words: [join(compiled.folder, BINARY_NAME)],
    copies: listGoUnits(job).map(({ shownPath, origin }) => ({ path: shownPath, origin })),
  });
}
