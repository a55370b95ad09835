import { basename, dirname, isAbsolute } from 'node:path';
import { tryStat } from '../cache/stamps.ts';
import { UserError } from '../model/error.ts';
import { type BuildContext, joinRuntimes, NO_RUNTIME, type Runtime } from './job.ts';
import { languageNamed } from './languages.ts';
import { pythonToolchain } from './python-toolchain.ts';
import { findOnPath, findProgram, pathStartingWith } from './search-path.ts';
import { findInstallation, plainToolchain, type Toolchain } from './toolchain.ts';

/** How to start a program that is installed, as against built. */
export interface Interpreter extends Runtime {
  readonly words: readonly string[];
  readonly identity: string;
}

export function isPython(path: string): boolean {
  return /^(python|pypy)(3[.\d]*t?)?(\.exe)?$/i.test(basename(path));
}

export function isShell(path: string): boolean {
  return /^(a|ba|da|k|z)?sh(\.exe)?$/.test(basename(path));
}

/** A shell script may call `python3` or `node`. It gets the real ones, since a shim cannot work confined. */
async function scriptRuntime({ cache, languages }: BuildContext): Promise<Runtime & { identity: string }> {
  const node = { ...NO_RUNTIME, readablePaths: findInstallation(process.execPath) };
  try {
    const python = await pythonToolchain(cache, findProgram(languageNamed(languages, 'python')));
    const environment = { PATH: pathStartingWith(dirname(python.executable)) };
    return { ...joinRuntimes(node, python, { ...NO_RUNTIME, environment }), identity: python.identity };
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    return { ...node, identity: '' };
  }
}

export async function interpreterAt(context: BuildContext, path: string): Promise<Interpreter> {
  const toolchain: Toolchain = await (isPython(path) ? pythonToolchain : plainToolchain)(context.cache, path);
  const startsOthers = isShell(path) || /^(env|time|timeout|nice|stdbuf|xargs)$/.test(basename(path));
  const more = startsOthers ? await scriptRuntime(context) : { ...NO_RUNTIME, identity: '' };
  return {
    ...joinRuntimes(toolchain, more),
    words: [toolchain.executable],
    identity: toolchain.identity + more.identity,
  };
}

/** The `#!` line is read here rather than by the system, so that CRLF, a BOM and Windows do not matter. */
export async function interpreterOfScript(
  context: BuildContext,
  lineWords: readonly string[],
): Promise<Interpreter> {
  const viaEnv = basename(lineWords[0] ?? '') === 'env';
  const [name = '', ...args] = viaEnv ? lineWords.slice(lineWords[1] === '-S' ? 2 : 1) : lineWords;
  const isThere = isAbsolute(name) && tryStat(name)?.isFile();
  const path = isThere ? name : viaEnv || process.platform === 'win32' ? findOnPath(basename(name)) : null;
  if (path === null || name === '') {
    throw new UserError(
      `${context.name}: its #! line asks for "${name}", which was not found.`,
      'Install that, or mend the line.',
    );
  }
  const interpreter = await interpreterAt(context, path);
  return { ...interpreter, words: [...interpreter.words, ...args] };
}
