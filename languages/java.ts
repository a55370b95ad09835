import { mkdirSync, writeFileSync } from 'node:fs';
import { basename, delimiter, dirname, extname, join } from 'node:path';
import { stampFile } from '../cache/stamps.ts';
import type { BuildResult } from '../model/program.ts';
import { compile, type Workshop } from './compile.ts';
import { unitsOf } from './entry.ts';
import type { BuildJob } from './job.ts';
import { builtForJvm, COMPILER_JVM_FLAGS, jarsIn, jvmBehind, recordMainClass } from './jvm.ts';
import { findOnPath, findProgram } from './search-path.ts';
import { type SourceFile, type Sources, takeBeside, textOf } from './sources.ts';
import { argumentFor } from './stage.ts';

const COMMENT_OR_LITERAL =
  /\/\/.*|\/\*[\s\S]*?(?:\*\/|$)|"""[\s\S]*?"""|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'/g;
const BRACE_OR_TYPE = /[{};]|\bpublic\b|\b(?:class|interface|enum|record)\s+([\w\x80-\uffff$]+)/g;

function codeOf(file: SourceFile): string {
  return textOf(file).replace(COMMENT_OR_LITERAL, ' ');
}

/** The name that javac wants the file to have: that of its public top-level type, if it has one. */
function classNameOf(file: SourceFile): string {
  let depth = 0;
  let isPublic = false;
  for (const [token, name] of codeOf(file).matchAll(BRACE_OR_TYPE)) {
    if (token === '{' || token === '}') depth += token === '{' ? 1 : -1;
    else if (depth === 0 && name !== undefined && isPublic) return name;
    else if (depth === 0) isPublic = token === 'public';
  }
  const stem = basename(file.path, extname(file.path));
  return /^[A-Za-z_]\w*$/.test(stem) ? stem : 'Main';
}

/** Classes that the code uses without declaring them may lie beside it. javac compiles only those that it needs. */
function takeSiblingClasses(sources: Sources): void {
  const declared = new Set<string>();
  for (const file of sources.files.values()) {
    if (!/\.java$/i.test(file.path)) continue;
    const code = codeOf(file);
    for (const [, name] of code.matchAll(BRACE_OR_TYPE)) declared.add(name ?? '');
    for (const name of new Set(code.match(/\b(?:[a-z]\w*\.){0,8}[A-Z]\w*/g))) {
      if (!declared.has(name)) takeBeside(sources, file, `${name.replaceAll('.', '/')}.java`);
    }
  }
}

export async function buildJava(job: BuildJob): Promise<BuildResult> {
  const { sources, language, flags, source } = job;
  const javac = findProgram(language);
  const jvm = await jvmBehind(job.cache, javac);
  const units = unitsOf(job);
  takeSiblingClasses(sources);
  const libraries = jarsIn(job);

  async function make({ outputFolder, run }: Workshop): Promise<string | null> {
    const renames = units.map((unit, index): [path: string, shownAs: string] => {
      const path = join(dirname(outputFolder), `unit${index}`, `${classNameOf(unit)}.java`);
      mkdirSync(dirname(path));
      // javac refuses a BOM.
      writeFileSync(path, textOf(unit));
      return [path, argumentFor(sources, unit)];
    });
    const compileWith = (sourcePath: string): Promise<string | null> =>
      run({
        words: [
          findOnPath(join(jvm.home, 'bin', 'javac')) ?? javac,
          ...COMPILER_JVM_FLAGS.map((flag): string => `-J${flag}`),
          ...['-sourcepath', sourcePath, '-cp', [outputFolder, ...libraries].join(delimiter)],
          ...[...flags, '-d', outputFolder, ...renames.map(([path]): string => path)],
        ],
        readablePaths: [...jvm.readablePaths, ...language.readablePaths, ...libraries],
        environment: {},
      });
    // Alone first, as on a judge: a stray Stack.java beside it would stand in for java.util's.
    let complaint = await compileWith(outputFolder);
    if (complaint !== null && sources.files.size > sources.given.length) {
      const withSiblings = await compileWith('.');
      if (withSiblings === null || /cannot find symbol|does not exist/.test(complaint))
        complaint = withSiblings;
    }
    if (complaint !== null)
      return renames.reduce((text, [from, to]) => text.replaceAll(from, () => to), complaint);
    const named = units.filter(({ path }): boolean => path === sources.namedPath).map(classNameOf);
    const hasDriver = units.some(
      ({ path, origin }): boolean => path !== origin && basename(path) === 'Main.java',
    );
    return recordMainClass(outputFolder, source.entryPoint, hasDriver ? ['Main'] : [...named, 'Main']);
  }

  const compiled = await compile(job, sources, {
    keyParts: [jvm.identity, source.entryPoint ?? '', ...flags, ...libraries.map(stampFile)],
    bytesOf: (file): Buffer => (file.path.endsWith('.java') ? Buffer.from(textOf(file)) : file.bytes),
    make,
  });
  return compiled.kind === 'compile-error' ? compiled : builtForJvm(job, compiled, jvm, libraries);
}
