import { readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, dirname, join } from 'node:path';
import { hashParts } from '../cache/hash.ts';
import { foldersUpFrom, stampFile, stampInstalledFile, tryStat } from '../cache/stamps.ts';
import { InterruptedError, UserError } from '../model/error.ts';
import { isWithin } from '../model/locations.ts';
import { version as judgekitVersion } from '../package.json';
import type { ProbeContext, Runtime } from './job.ts';
import { resolveLinks } from './paths.ts';
import { findOnPath, passPathVariables } from './search-path.ts';

/** Every installed judgekit shares the cache, so a note whose fields change needs a new kind. */
const NOTE_KIND = 'toolchain-facts';

const PROBE_TIMEOUT_MS = 60_000;
/** Variables and files by which a version manager's shim, or the toolchain itself, decides what to run. */
const SELECTING_VARIABLE =
  /^(PATH|HOME|(PY|J|GO|RB|NOD)ENV_\w+|RUSTUP_\w+|ASDF_\w+|MISE_\w+|VIRTUAL_ENV|PYTHON(PATH|HOME|USERBASE|NOUSERSITE)|JAVA_HOME|GOROOT|GOTOOLCHAIN|CPATH|C(PLUS)?_INCLUDE_PATH|(LD_)?LIBRARY_PATH|SDKROOT|DEVELOPER_DIR)$/i;
const SELECTING_FILES: readonly string[] = [
  ...['python', 'java', 'go', 'ruby', 'node'].map((tool): string => `.${tool}-version`),
  'rust-toolchain',
  'rust-toolchain.toml',
  '.tool-versions',
  'mise.toml',
  '.mise.toml',
  join('.config', 'mise', 'config.toml'),
];

/** A compiler or interpreter, with any shim in front of it taken away. */
export interface Toolchain extends Runtime {
  readonly executable: string;
  readonly version: string;
  /** Changes when any part of it does. */
  readonly identity: string;
  /** The user's own folders among those that it reads. */
  readonly libraryFolders?: readonly string[];
}

/** `watchedPaths` are the files and folders that change when the toolchain does. */
export type Probed<Found extends Toolchain> = Omit<Found, 'identity'> & {
  readonly watchedPaths: readonly string[];
};

/** Runs a toolchain's own program, unconfined, to learn about it. It is never given a user's source. */
export async function ask(
  path: string,
  args: readonly string[],
): Promise<{ stdout: string; stderr: string }> {
  const { execa } = await import('execa');
  const { failed, stdout, stderr, shortMessage, signal, exitCode } = await execa(path, args, {
    reject: false,
    stdin: 'ignore',
    timeout: PROBE_TIMEOUT_MS,
    env: { LC_ALL: 'C' },
  });
  if (!failed) return { stdout, stderr };
  // Ctrl-C reaches it too, and must not be remembered as something that the toolchain cannot do.
  if (signal === 'SIGINT' || exitCode === 130) throw new InterruptedError(`${path} was interrupted.`);
  throw new UserError(
    `${path} does not work: ${(stderr || shortMessage || '').trim().slice(0, 600)}`,
    'Mend or reinstall it, then run `judgekit doctor`.',
  );
}

/** What to make readable so that an installed program finds its libraries: the folder above its `bin`. */
export function findInstallation(executable: string): string[] {
  return [executable, resolveLinks(executable)].flatMap((path): string[] => {
    const folder = basename(dirname(path)) === 'bin' ? dirname(dirname(path)) : dirname(path);
    const holdsPrivateFiles = isWithin(homedir(), folder) || folder === join(homedir(), '.local');
    return holdsPrivateFiles
      ? [dirname(path), join(folder, 'lib')].filter((each) => !isWithin(homedir(), each)).concat(path)
      : [folder];
  });
}

function describeSelection(path: string): string[] {
  const folders = foldersUpFrom(process.cwd());
  const variables = Object.keys(process.env)
    .filter((name): boolean => SELECTING_VARIABLE.test(name))
    .sort()
    .map(
      (name): string =>
        `${name}=${(name === 'PATH' || !name.endsWith('PATH') ? process.env : passPathVariables(name).environment)[name]}`,
    );
  const managerFiles = ['version', 'versions'].map((name): string => join(dirname(dirname(path)), name));
  const rustupSettings = join(process.env.RUSTUP_HOME ?? join(homedir(), '.rustup'), 'settings.toml');
  const rustupText =
    basename(path).startsWith('rustc') && tryStat(rustupSettings) ? readFileSync(rustupSettings, 'utf8') : '';
  const files = [
    ...managerFiles,
    ...folders.flatMap((folder) => SELECTING_FILES.map((name) => join(folder, name))),
  ];
  const stamps = files.flatMap((file): string[] => (tryStat(file) === null ? [] : [file, stampFile(file)]));
  // rustup keeps its overrides for folders in its settings.
  return [
    ...variables,
    ...stamps,
    rustupText,
    ...folders.filter((folder) => rustupText.includes(`"${folder}"`)),
  ];
}

/** What `probe` learns of the program at `path`, remembered until anything that it rests on changes. */
export async function probeOnce<Found extends Toolchain>(
  { cache, probesUnderWay }: ProbeContext,
  topic: string,
  path: string,
  probe: () => Promise<Probed<Found>>,
): Promise<Found> {
  const key = hashParts(
    judgekitVersion,
    topic,
    path,
    resolveLinks(path),
    stampFile(path),
    ...describeSelection(path),
  );
  const known = cache.readNote<{ found: Found; stamps: Record<string, string> }>(NOTE_KIND, key);
  if (known !== null && Object.entries(known.stamps).every(([part, stamp]) => stampFile(part) === stamp))
    return known.found;

  async function probeAndRemember(): Promise<Toolchain> {
    const { watchedPaths, ...facts } = await probe();
    const { executable, version, environment } = facts as Probed<Toolchain>;
    const stamps = Object.fromEntries([executable, ...watchedPaths].map((part) => [part, stampFile(part)]));
    const { PATH: _, ...settings } = environment;
    const installed = Object.keys(stamps).map((part) => [part, stampInstalledFile(part)]);
    const found = { ...facts, identity: hashParts(version, JSON.stringify([installed, settings])) };
    cache.writeNote(NOTE_KIND, key, { found, stamps });
    return found as unknown as Toolchain;
  }

  const result =
    probesUnderWay.get(key) ?? probeAndRemember().finally((): boolean => probesUnderWay.delete(key));
  probesUnderWay.set(key, result);
  return (await result) as Found;
}

/** For a program that is not asked about itself. Behind a shim, its version manager is. */
export async function findPlainToolchain(context: ProbeContext, path: string): Promise<Toolchain> {
  const describe = (executable: string): Toolchain => ({
    executable,
    version: '',
    identity: hashParts(executable, stampInstalledFile(executable)),
    readablePaths: findInstallation(executable),
    environment: {},
  });
  const manager =
    basename(dirname(path)) === 'shims'
      ? findOnPath(basename(dirname(dirname(path))).replace(/^\./, ''))
      : null;
  if (manager === null) return describe(path);
  return probeOnce<Toolchain>(context, 'shim', path, async () => {
    const { stdout } = await ask(manager, ['which', basename(path)]);
    return { ...describe(stdout.trim()), watchedPaths: [] };
  });
}
