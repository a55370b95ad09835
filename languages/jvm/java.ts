import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, delimiter, dirname, extname, join, relative, sep } from 'node:path';
import { stampFile } from '../../cache/stamps.ts';
import type { BuildResult } from '../../model/program.ts';
import { type BuildDirectory, compile, type MakeResult, MESSAGE_CHARACTERS } from '../compile.ts';
import { listUnits } from '../entry.ts';
import type { BuildJob, Sources } from '../job.ts';
import { findOnPath, findProgram } from '../search-path.ts';
import { decodeSource, listCandidates, toArgument } from '../sources.ts';
import {
  COMPILER_JVM_FLAGS,
  COMPILER_LOCALE,
  findJvm,
  finishJvmBuild,
  type Jvm,
  listJars,
  needsOneMain,
  recordMainClass,
} from './runtime.ts';

export const COMMENT_OR_LITERAL =
  /\/\/.*|\/\*[\s\S]*?(?:\*\/|$)|"""[\s\S]*?"""|(?<!\\)"(?:\\.|[^"\\\n])*"|(?<!\\)'(?:\\.|[^'\\\n])*'/g;
const BRACE_OR_TYPE = /[{};]|\bpublic\b|\b(?:class|interface|enum|record)\s+([\w\x80-\uffff$]+)/g;

const MISSING_CLASS = /cannot find symbol|does not exist/;

/** The name that javac wants the file to have: that of its public top-level type, if it has one. */
function findClassName(path: string, text: string): string {
  let depth = 0;
  let isPublic = false;
  for (const [token, name] of text.replace(COMMENT_OR_LITERAL, ' ').matchAll(BRACE_OR_TYPE)) {
    if (token === '{' || token === '}') depth += token === '{' ? 1 : -1;
    else if (depth === 0 && name !== undefined && isPublic) return name;
    else if (depth === 0) isPublic = token === 'public';
  }
  const stem = basename(path, extname(path));
  return /^[A-Za-z_]\w*$/.test(stem) ? stem : 'Main';
}

/** The folder at which packages start: above `com/x`, for a file there that says `package com.x`. */
function findSourceRoot({ folder, namedPath, files }: Sources): string {
  const named = files.find(({ path }): boolean => path === namedPath);
  const code = named === undefined ? '' : decodeSource(named).replace(COMMENT_OR_LITERAL, ' ');
  const name = /^\s*package\s+([^;]+);/.exec(code)?.[1] ?? '';
  const tail = sep + name.replace(/\s/g, '').replaceAll('.', sep);
  return name !== '' && folder.endsWith(tail) ? folder.slice(0, -tail.length) || sep : folder;
}

/** Writes the file to `copyPath` if javac would refuse it as it is: for its name, a BOM, or bytes that are not UTF-8. */
function copyIfRefused(path: string, copyPath: string): boolean {
  const bytes = readFileSync(path);
  const clean = Buffer.from(decodeSource({ bytes }));
  if (clean.equals(bytes) && basename(path) === basename(copyPath)) return false;

  mkdirSync(dirname(copyPath), { recursive: true });
  writeFileSync(copyPath, clean);
  return true;
}

async function make(job: BuildJob, jvm: Jvm, directory: BuildDirectory): Promise<MakeResult> {
  const { sources, language, flags } = job;
  const { outputFolder } = directory;
  const libraries = listJars(job);
  const root = findSourceRoot(sources);
  const [logPath, cleanFolder] = [join(directory.folder, 'log'), join(directory.folder, 'clean')];
  const units = listUnits(job).map((unit, index) => {
    const className = findClassName(unit.path, decodeSource({ bytes: readFileSync(unit.path) }));
    const copyPath = join(directory.folder, `unit${index}`, `${className}.java`);
    return {
      ...unit,
      className,
      argument: copyIfRefused(unit.path, copyPath) ? copyPath : toArgument(sources, unit),
    };
  });

  async function runJavac(
    sourcePath: readonly string[],
    siblings: readonly string[],
  ): Promise<{ diagnostics: string | null; log: string }> {
    const { diagnostics } = await directory.run({
      words: [
        findOnPath(join(jvm.home, 'bin', 'javac')) ?? findProgram(language),
        ...[...COMPILER_JVM_FLAGS, '-Duser.language=en'].map((flag): string => `-J${flag}`),
        ...['-sourcepath', sourcePath.join(delimiter), '-cp', [outputFolder, ...libraries].join(delimiter)],
        ...(siblings.length === 0 ? [] : ['-verbose', '-Xstdout', logPath]),
        ...[...flags, '-d', outputFolder, ...units.map(({ argument }): string => argument)],
      ],
      readablePaths: [...jvm.readablePaths, ...language.readablePaths, ...libraries, ...siblings],
      listablePaths: siblings.length === 0 ? [] : [sources.ownFolder, root],
      environment: COMPILER_LOCALE,
    });
    const log = existsSync(logPath) ? readFileSync(logPath, 'utf8') : '';
    const errors = log
      .replace(/^\[.*\n/gm, '')
      .trim()
      .slice(0, MESSAGE_CHARACTERS);
    return { diagnostics: diagnostics && (errors || diagnostics), log };
  }

  // Alone first, as on a judge: a stray Stack.java beside it would stand in for java.util's.
  let { diagnostics } = await runJavac([outputFolder], []);
  const isUnit = (path: string): boolean => units.some((unit): boolean => unit.path === path);
  const candidates =
    diagnostics === null
      ? []
      : listCandidates({ ...sources, folder: root }, '.java').filter((path) => !isUnit(path));
  const names = candidates.map((path): string => relative(root, path));
  let userPaths: string[] = [];
  if (candidates.length > 0) {
    for (const name of names) copyIfRefused(join(root, name), join(cleanFolder, name));
    const second = await runJavac([cleanFolder, relative(sources.folder, root) || '.'], candidates);
    if (second.diagnostics === null || MISSING_CLASS.test(diagnostics ?? ''))
      diagnostics = second.diagnostics;
    const parsed = second.log.match(/^\[parsing started .*/gm) ?? [];
    userPaths = names
      .filter((name) => parsed.some((line) => line.endsWith(`:${name}]]`) || line.endsWith(`/${name}]]`)))
      .map((name): string => relative(sources.folder, join(root, name)));
  }
  // A new class in one of these folders could stand in for one that was imported.
  const stampedPaths = candidates.length === 0 ? [] : [...new Set(['.', ...userPaths.map(dirname)])];

  if (diagnostics !== null) {
    const restored = units.reduce(
      (text, unit) => text.replaceAll(unit.argument, () => toArgument(sources, unit)),
      diagnostics,
    );
    const probedPaths = [...restored.matchAll(/symbol: +(?:class|variable) ([A-Z]\w*)/g)].map(
      ([, name]) => `${name}.java`,
    );
    return { diagnostics: restored.replaceAll(cleanFolder, '.'), userPaths, probedPaths };
  }
  const named = units
    .filter(({ path }): boolean => path === sources.namedPath)
    .map(({ className }) => className);
  const hasDriver = units.some(
    ({ path, origin }): boolean => origin !== sources.ownPath && basename(path) === 'Main.java',
  );
  const preferred = hasDriver ? ['Main'] : [...named, 'Main'];
  return {
    diagnostics: recordMainClass(job, outputFolder, preferred),
    userPaths,
    stampedPaths,
  };
}

export async function buildJava(job: BuildJob): Promise<BuildResult> {
  const jvm = await findJvm(job, findProgram(job.language));
  const libraries = listJars(job);
  const compiled = await compile(job, {
    keyParts: [jvm.identity, needsOneMain(job), job.source.entryPoint, job.flags, libraries.map(stampFile)],
    make: (directory) => make(job, jvm, directory),
  });
  if (compiled.kind === 'compile-error') return compiled;
  return finishJvmBuild(
    job,
    compiled,
    jvm,
    libraries,
    (unit) => `${findClassName(unit.path, decodeSource(unit))}.java`,
  );
}
