import { basename, dirname, isAbsolute } from 'node:path';
import { tryStat } from '../cache/stamps.ts';
import { UserError } from '../model/error.ts';
import { type BuildContext, joinRuntimes, NO_RUNTIME, type Runtime } from './job.ts';
import { findLanguage } from './languages.ts';
import { findPythonToolchain } from './python/toolchain.ts';
import { findOnPath, findProgram, prependToPath } from './search-path.ts';
import { findInstallation, findPlainToolchain, type Toolchain } from './toolchain.ts';

/** How to start a program that is installed, as against built. */
export interface Interpreter extends Runtime {
  readonly words: readonly string[];
  readonly identity: string;
  readonly libraryFolders?: readonly string[];
}

export function isPython(path: string): boolean {
  return /^(python|pypy)(3[.\d]*t?)?(\.exe)?$/i.test(basename(path));
}

export function isShell(path: string): boolean {
  return /^(a|ba|da|k|z)?sh(\.exe)?$/.test(basename(path));
}

/** A shell script may call `python3` or `node`. It gets the real ones, since a shim cannot work confined. */
async function findScriptRuntime(context: BuildContext): Promise<Omit<Interpreter, 'words'>> {
  const node = { ...NO_RUNTIME, readablePaths: findInstallation(process.execPath) };
  try {
    const python = await findPythonToolchain(context, findProgram(findLanguage(context.languages, 'python')));
    const environment = { PATH: prependToPath(dirname(python.executable)) };
    return {
      ...joinRuntimes(node, python, { ...NO_RUNTIME, environment }),
      identity: python.identity,
      libraryFolders: python.libraryFolders,
    };
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    return { ...node, identity: '' };
  }
}

export async function prepareInterpreter(context: BuildContext, path: string): Promise<Interpreter> {
  const toolchain: Toolchain = await (isPython(path) ? findPythonToolchain : findPlainToolchain)(
    context,
    path,
  );
  const startsOthers = isShell(path) || /^(env|time|timeout|nice|stdbuf|xargs)$/.test(basename(path));
  const more: Omit<Interpreter, 'words'> = startsOthers
    ? await findScriptRuntime(context)
    : { ...NO_RUNTIME, identity: '' };
  return {
    ...joinRuntimes(toolchain, more),
    words: [toolchain.executable],
    identity: toolchain.identity + more.identity,
    libraryFolders: toolchain.libraryFolders ?? more.libraryFolders,
  };
}

/** The `#!` line is read here rather than by the system, so that CRLF, a BOM and Windows do not matter. */
export async function prepareShebang(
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
  const interpreter = await prepareInterpreter(context, path);
  return { ...interpreter, words: [...interpreter.words, ...args] };
}
