import { closeSync, openSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa, type Options } from 'execa';
import { makeFolder } from '../../support/folder.ts';

export const WINE_ROOT = process.env.JUDGEKIT_WINE_ROOT ?? '/opt/judgekit-wine';
export const WINDOWS_NODE = 'Z:\\win\\node.exe';

export interface WineOptions {
  /** A folder from `makeFolder`. */
  readonly cwd?: string;
  readonly env?: Record<string, string>;
  readonly input?: string;
}

/** Wine shows the host's files as drive Z. */
export const toWindowsPath = (path: string) => `Z:${path.replaceAll('/', '\\')}`;

/** A path in the installed package, as the host names it. */
export const packagePath = (...parts: string[]) =>
  join(process.env.JUDGEKIT_WINE_PACKAGE as string, ...parts);

export function enterRoot(words: string[], options: Options = {}) {
  return execa(join(import.meta.dirname, 'enter-root'), words, { cwd: '/', ...options });
}

/** Starts a Windows program. Its streams are files, since Windows' Node cannot use a Unix pipe. */
export function startInWine(words: string[], { cwd = makeFolder(), env = {}, input = '' }: WineOptions = {}) {
  const streams = makeFolder({ stdin: input, stdout: '', stderr: '' });
  const stdio = ['stdin', 'stdout', 'stderr'].map((name) => openSync(join(streams, name), 'r+'));
  const subprocess = enterRoot(['wine64', ...words], {
    cwd,
    env: {
      XDG_CACHE_HOME: toWindowsPath(`${process.env.XDG_CACHE_HOME}-windows`),
      XDG_CONFIG_HOME: toWindowsPath(`${process.env.XDG_CONFIG_HOME}-windows`),
      ...env,
    },
    stdio: stdio as Options['stdio'],
    reject: false,
    timeout: 280_000,
    killSignal: 'SIGKILL',
  });
  for (const descriptor of stdio) closeSync(descriptor);

  const read = (name: 'stdout' | 'stderr') => readFileSync(join(streams, name), 'utf8');
  const result = subprocess.then(({ exitCode }) => ({
    exitCode,
    stdout: read('stdout'),
    stderr: read('stderr'),
  }));
  return { read, result, kill: () => subprocess.kill('SIGKILL') };
}

/** Runs a Windows program to its end. A failure does not reject. */
export const runInWine = (words: string[], options: WineOptions = {}) => startInWine(words, options).result;

/** Starts the packed command on Windows' Node. */
export function startJudgekit(args: string[], options: WineOptions = {}) {
  return startInWine([WINDOWS_NODE, toWindowsPath(packagePath('dist', 'judgekit.cjs')), ...args], options);
}

export const judgekit = (args: string[], options: WineOptions = {}) => startJudgekit(args, options).result;

export async function judgekitJson(args: string[], options: WineOptions = {}) {
  const { stdout, stderr, exitCode } = await judgekit([...args, '--json'], options);
  if (stdout === '') throw new Error(`judgekit printed no report and exited with ${exitCode}:\n${stderr}`);
  return { report: JSON.parse(stdout), exitCode };
}
