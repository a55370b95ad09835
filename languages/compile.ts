import { mkdirSync, mkdtempSync } from 'node:fs';
import { join, parse, relative, resolve } from 'node:path';
import { combineFingerprints, fingerprintLocal, fingerprintSettings } from '../cache/fingerprint.ts';
import { tryStat } from '../cache/stamps.ts';
import { removeFolder } from '../execution/remove-folder.ts';
import { readContentHead } from '../model/content.ts';
import { UserError } from '../model/error.ts';
import { describeEnding, type Execution, exitedCleanly } from '../model/execution.ts';
import { MEBIBYTE } from '../model/limits.ts';
import { displayPath, isAscii, isWithin } from '../model/locations.ts';
import type { CompileError } from '../model/program.ts';
import { type BuildTry, buildOnce, type Compiled, type Dependencies, type Recipe } from './build-record.ts';
import { createProgram, type ProgramParts, type SourceJob, type Sources } from './job.ts';
import { isWithinAny, resolveLinks } from './paths.ts';
import { findOrigin, hashSources, listCodeFiles } from './sources.ts';

/** How much of what a compiler prints on stdout goes into its diagnostics. */
export const MESSAGE_CHARACTERS = 8192;
/** The JVM's warnings about itself say nothing of the source. */
const WARNING = /(?<!VM )\b(warning|Warning)\b/;
const ALLOW_READ_ADVICE = 'If it is no secret, pass it to --allow-read.';

export const BINARY_NAME: string = process.platform === 'win32' ? 'program.exe' : 'program';
export const DENIAL = /permission denied|EACCES/i;

export interface CompilerResult {
  /** Null if it succeeded. */
  readonly diagnostics: string | null;
  readonly stdout: string;
  /** What it wrote to stderr, if it succeeded. */
  readonly remarks?: string;
}

/** A private place for what one build writes. Compilers start in the program's folder, which they cannot change. */
export interface BuildDirectory {
  readonly folder: string;
  /** What is left here is cached. */
  readonly outputFolder: string;
  /** Runs a compiler, which may read the named sources and what the call lists. */
  run(call: ProgramParts): Promise<CompilerResult>;
  /** Asks a toolchain what the program needs. It may read all but the secrets, so only file names may be kept from it. */
  scan(call: ProgramParts): Promise<CompilerResult>;
}

/** What one try at a build read, and why it failed. */
export type MakeResult = Partial<Dependencies> & Pick<CompilerResult, 'diagnostics'>;

export interface CompilePlan {
  /** All that the result depends on, beside the sources and what `make` reports. */
  readonly keyParts: readonly unknown[];
  readonly place?: Recipe['place'];
  /** Library folders that the user set up, from which it may take files of any kind. */
  readonly libraryFolders?: readonly string[];
  /** It builds anew a program that is built already, so the user has seen its warnings. */
  readonly isQuiet?: boolean;
  readonly make: (directory: BuildDirectory) => Promise<MakeResult>;
}

function readCompilerResult({ ending, stderr, output }: Execution): CompilerResult {
  const stdout = new TextDecoder().decode(readContentHead(output, 16 * MEBIBYTE));
  if (exitedCleanly(ending)) return { diagnostics: null, stdout, remarks: stderr };

  const said = `${stderr}${stdout.slice(0, MESSAGE_CHARACTERS)}`.trim();
  const how = ending.kind === 'exited' && said !== '' ? '' : `The compiler ${describeEnding(ending)}.`;
  return { diagnostics: `${how}\n${said}`.trim(), stdout };
}

/** The temporary folder has the user's name in its path, which MinGW may be unable to spell. Windows has a second one. */
function makeBuildFolder(workFolder: string): string {
  const { SystemRoot } = process.env;
  if (process.platform === 'win32' && SystemRoot !== undefined && !isAscii(workFolder)) {
    try {
      return mkdtempSync(join(SystemRoot, 'Temp', 'judgekit-build-'));
    } catch {
      // It may be closed to this user. The first one still serves if the code page has its letters.
    }
  }
  return mkdtempSync(join(workFolder, 'build-'));
}

function openBuildDirectory(job: SourceJob, folder: string): BuildDirectory {
  const { name, settings, sources } = job;
  const outputFolder = join(folder, 'output');
  mkdirSync(outputFolder);

  function run({ writablePaths = [], readablePaths, ...call }: ProgramParts): Promise<CompilerResult> {
    const text = `Compiling ${name}`;
    settings.emit({ type: 'activity', text });
    const ownPaths =
      sources.folder === sources.ownFolder ? sources.files.map(({ path }) => path) : [sources.folder];
    const compiler = createProgram(job, {
      name: `the compiler of ${name}`,
      workingFolder: sources.folder,
      ...call,
      readablePaths: [folder, ...ownPaths, ...writablePaths, ...readablePaths],
      writablePaths: [folder, ...writablePaths],
    });
    return job
      .runCompiler(compiler, readCompilerResult)
      .finally(() => settings.emit({ type: 'activity-ended', text }));
  }

  function scan(call: ProgramParts): Promise<CompilerResult> {
    // A setter's solution lies in a hidden folder, and may use the code there.
    const cover = job.secrets.findCover(sources.ownPath);
    const isAroundIt = (path: string): boolean => isWithin(sources.ownPath, resolveLinks(path));
    const hiddenPaths =
      cover === null ? settings.hiddenPaths : settings.hiddenPaths.filter((path) => !isAroundIt(path));
    const readablePaths = [
      parse(sources.ownFolder).root,
      cover ?? sources.ownFolder,
      sources.ownFolder,
      ...call.readablePaths,
    ];
    return run({ ...call, readablePaths, hiddenPaths });
  }

  return { folder, outputFolder, run, scan };
}

/** A compiler names files from the program's folder, and the user from the current one. */
function rebasePaths(diagnostics: string, sources: Sources): string {
  return diagnostics.replace(/(?<=^|from |--> |::: )(?:[A-Z]:)?[^\s:][^:\n]*?(?=:)/gm, (lead): string => {
    const [, before = '', name = ''] = /^(In file included from |)(.*)$/.exec(lead) ?? [];
    const path = resolve(sources.folder, name);
    return /[./]/.test(name) && tryStat(path)?.isFile()
      ? before + displayPath(findOrigin(sources, path))
      : lead;
  });
}

/** The user's files behind a build: those that were named, then those that its toolchain found. */
export function listSourcePaths(sources: Sources, userPaths: readonly string[]): string[] {
  const found = userPaths.map((path): string => findOrigin(sources, resolve(sources.folder, path)));
  return [...new Set([...sources.files.map(({ origin }): string => origin), ...found])];
}

/** The cached result of a plan. */
export async function compile(job: SourceJob, plan: CompilePlan): Promise<Compiled | CompileError> {
  const { cache, name, secrets, sources } = job;
  const givenFiles = listCodeFiles(job, sources);
  const mayImport = (path: string): boolean =>
    sources.mayImport(path) ||
    (isWithinAny(path, plan.libraryFolders ?? []) &&
      !sources.rivalPaths.includes(path) &&
      secrets.findCover(resolveLinks(path)) === null);
  const folders: string[] = [];
  let remarks = '';

  async function attempt(): Promise<BuildTry> {
    const folder = makeBuildFolder(job.workFolder);
    folders.push(folder);
    const directory = openBuildDirectory(job, folder);
    const {
      diagnostics,
      userPaths = [],
      ...found
    } = await plan.make({
      ...directory,
      async run(call: ProgramParts): Promise<CompilerResult> {
        const ran = await directory.run(call);
        remarks = ran.remarks ?? '';
        return ran;
      },
    });

    const refused = userPaths.map((path) => resolve(sources.folder, path)).find((path) => !mayImport(path));
    if (refused !== undefined)
      return {
        userPaths: [],
        diagnostics: `${displayPath(refused)} is kept from this program. ${ALLOW_READ_ADVICE}`,
      };
    if (diagnostics !== null) return { ...found, userPaths, diagnostics };

    // A link that a build script made stays a link, so that the harness reads nothing on the script's behalf.
    // On Windows, Node 22's `cpSync` garbles a path outside ASCII.
    const save = async (entry: string): Promise<void> =>
      (await import('node:fs/promises')).cp(directory.outputFolder, entry, {
        recursive: true,
        verbatimSymlinks: true,
      });
    return { ...found, userPaths, save };
  }

  const recipe = {
    name,
    folder: sources.folder,
    fingerprint: combineFingerprints([
      fingerprintSettings(hashSources(sources, givenFiles)),
      fingerprintLocal(job.launcher.confines, plan.keyParts),
    ]),
    place: plan.place,
    givenPaths: givenFiles.map(({ path }): string => relative(sources.folder, path)),
    mayImport,
  };
  const result = await buildOnce(cache, recipe, attempt).finally((): void => {
    for (const folder of folders) removeFolder(folder);
  });

  const { userPaths, probedPaths = [] } = result.dependencies;
  const probed = probedPaths.map((path): string => resolve(sources.folder, path));
  const toOwnFolder = (path: string): string =>
    isWithin(path, sources.folder) ? join(sources.ownFolder, relative(sources.folder, path)) : path;
  job.settings.emit({
    type: 'files-missed',
    paths: probed.map(toOwnFolder).filter((path) => tryStat(path) === null),
  });
  if (result.kind === 'compiled') {
    // A checked build of a setter's program would repeat the warnings of its plain one.
    const isRepeat = plan.isQuiet || (job.settings.role === 'tool' && job.settings.moreFlags !== undefined);
    if (!isRepeat && WARNING.test(remarks))
      job.settings.emit({
        type: 'compiler-warned',
        program: name,
        warnings: rebasePaths(remarks.trimEnd(), sources),
      });
    return result;
  }

  if (/^(?!.*(#error|\|)).*: no space left on device/im.test(result.diagnostics)) {
    throw new UserError(
      `The disk filled up while ${name} was compiled.`,
      'Free some space and run the command again.',
    );
  }
  const advice = DENIAL.test(result.diagnostics)
    ? `\nA file is kept from this program. ${ALLOW_READ_ADVICE}`
    : '';
  return {
    kind: 'compile-error',
    message: rebasePaths(result.diagnostics, sources) + advice,
    sourcePaths: listSourcePaths(sources, userPaths),
  };
}
