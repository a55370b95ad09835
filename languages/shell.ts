import type { BuildResult } from '../model/program.ts';
import { builtFrom } from './built.ts';
import { compile } from './compile.ts';
import { entryOf } from './entry.ts';
import { formatOfBytes } from './executable-format.ts';
import { interpreterAt, interpreterOfScript } from './interpreter.ts';
import type { BuildJob } from './job.ts';
import { findProgram } from './search-path.ts';
import { type SourceFile, takeBeside, textOf } from './sources.ts';
import { stagedPath } from './stage.ts';

/** A file name after a variable or a substitution and a slash, as in `"$(dirname "$0")/lib.sh"`. */
const FILE_BESIDE = /(?<=(?:[)}"]|\$\w{1,50})\/)[^\s"'`;|&<>()$]{1,200}/g;

/** A shell takes a BOM or a CR for part of a command. */
export function withoutWindowsMarks(bytes: Buffer): Buffer {
  const text = bytes.toString('latin1').replace(/^\xEF\xBB\xBF/, '');
  return Buffer.from(text.replaceAll('\r\n', '\n'), 'latin1');
}

export function isScript({ path, bytes }: SourceFile): boolean {
  return /\.(ba)?sh$/i.test(path) || formatOfBytes(bytes).kind === 'script';
}

export async function buildShell(job: BuildJob): Promise<BuildResult> {
  const { sources, language } = job;
  const entry = entryOf(job);
  const format = formatOfBytes(entry.bytes);
  const interpreter = await (format.kind === 'script'
    ? interpreterOfScript(job, format.words)
    : interpreterAt(job, findProgram(language)));
  for (const file of sources.files.values()) {
    if (file !== entry && !isScript(file)) continue;
    for (const name of textOf(file).match(FILE_BESIDE) ?? []) takeBeside(sources, file, name);
  }
  const compiled = await compile(job, sources, {
    keyParts: [interpreter.identity],
    keepsSources: true,
    bytesOf: (file): Buffer =>
      file === entry || isScript(file) ? withoutWindowsMarks(file.bytes) : file.bytes,
    make: async (): Promise<null> => null,
  });
  if (compiled.kind === 'compile-error') return compiled;
  return builtFrom(job, compiled, {
    words: [...interpreter.words, ...language.runFlags, stagedPath(sources, compiled.folder, entry.path)],
    readablePaths: interpreter.readablePaths,
    environment: interpreter.environment,
  });
}
