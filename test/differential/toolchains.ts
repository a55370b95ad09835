import { basename, dirname, join, parse } from 'node:path';
import { execaSync } from 'execa';
import { PACKAGE_FOLDER } from '../../model/locations.ts';
import { makeFolder } from '../support/folder.ts';
import { CASES, type Programs } from './cases.ts';
import { C } from './programs/c.ts';
import { CPP } from './programs/cpp.ts';
import { GO } from './programs/go.ts';
import { JAVA } from './programs/java.ts';
import { JAVASCRIPT, TYPESCRIPT } from './programs/javascript.ts';
import { KOTLIN } from './programs/kotlin.ts';
import { PYPY, PYTHON } from './programs/python.ts';
import { RUST } from './programs/rust.ts';
import { SHELL } from './programs/shell.ts';

/** The command that runs each source, or null for one that does not compile. */
type Build = (paths: string[]) => (string[] | null)[];

export interface Toolchain {
  readonly language: string;
  readonly tool: string;
  readonly programs: Programs;
  readonly build: Build;
  /** Set for a language with a fast start, to as many cases as that needs. Its programs are then judged both ways. */
  readonly fastStartCaseCount?: number;
}

function succeeds([tool, ...args]: string[], cwd = makeFolder()) {
  return !execaSync(tool, args, { cwd, reject: false }).failed;
}

/** A program with this in its name is expected not to compile, so it is checked, and kept out of a shared build. */
function isMalformed(path: string) {
  return /syntax/i.test(basename(path));
}

function compileEach(command: (source: string, binary: string) => string[]): Build {
  return (paths) =>
    paths.map((path) => {
      const binary = join(makeFolder(), 'program');
      return succeeds(command(path, binary), dirname(path)) ? [binary] : null;
    });
}

/** For compilers that are slow to start. */
function compileTogether(
  command: (folder: string) => string[],
  start: (folder: string, path: string) => string[],
): Build {
  return (paths) => {
    const folder = makeFolder();
    const [tool, ...args] = command(folder);
    execaSync(tool, [...args, ...paths.filter((path) => !isMalformed(path))], { cwd: folder });
    return paths.map((path) =>
      isMalformed(path) && !succeeds([tool, ...args, path]) ? null : start(folder, path),
    );
  };
}

function interpret(findExecutable: () => string, checkFlags: string[]): Build {
  return (paths) => {
    const executable = findExecutable();
    return paths.map((path) =>
      isMalformed(path) && !succeeds([executable, ...checkFlags, path]) ? null : [executable, path],
    );
  };
}

/** A version manager's shim would take longer than the programs do. */
function interpretPython(tool: string): Build {
  return interpret(
    () => execaSync(tool, ['-c', 'import sys; print(sys.executable)']).stdout,
    ['-m', 'py_compile'],
  );
}

const TSC = join(PACKAGE_FOLDER, 'node_modules/.bin/tsc');

export const TOOLCHAINS: Toolchain[] = [
  {
    language: 'c',
    tool: 'gcc',
    programs: C,
    fastStartCaseCount: 20,
    build: compileEach((source, binary) => [
      'gcc',
      '-O2',
      '-std=gnu17',
      '-DONLINE_JUDGE',
      source,
      '-o',
      binary,
      '-lm',
    ]),
  },
  {
    language: 'cpp',
    tool: 'g++',
    programs: CPP,
    fastStartCaseCount: 20,
    build: compileEach((source, binary) => [
      'g++',
      '-O2',
      '-std=gnu++20',
      '-DONLINE_JUDGE',
      source,
      '-o',
      binary,
    ]),
  },
  {
    language: 'python',
    tool: 'python3',
    programs: PYTHON,
    build: interpretPython('python3'),
    fastStartCaseCount: CASES.length,
  },
  {
    language: 'pypy',
    tool: 'pypy3',
    programs: PYPY,
    build: interpretPython('pypy3'),
    fastStartCaseCount: 2 * CASES.length,
  },
  {
    language: 'java',
    tool: 'javac',
    programs: JAVA,
    fastStartCaseCount: 20,
    build: compileTogether(
      (folder) => ['javac', '-J-XX:TieredStopAtLevel=1', '-encoding', 'UTF-8', '-d', folder],
      (folder, path) => ['java', '-cp', folder, parse(path).name],
    ),
  },
  {
    language: 'kotlin',
    tool: 'kotlinc',
    programs: KOTLIN,
    fastStartCaseCount: 20,
    build: compileTogether(
      (folder) => ['kotlinc', '-J-XX:TieredStopAtLevel=1', '-include-runtime', '-d', join(folder, 'all.jar')],
      (folder, path) => [
        'java',
        '-cp',
        join(folder, 'all.jar'),
        `${parse(path).name.toLowerCase()}.${parse(path).name}Kt`,
      ],
    ),
  },
  {
    language: 'rust',
    tool: 'rustc',
    programs: RUST,
    build: compileEach((source, binary) => ['rustc', '-O', '--edition=2021', source, '-o', binary]),
  },
  {
    language: 'go',
    tool: 'go',
    programs: GO,
    build: compileEach((source, binary) => ['go', 'build', '-o', binary, source]),
  },
  {
    language: 'javascript',
    tool: 'node',
    programs: JAVASCRIPT,
    build: interpret(() => process.execPath, ['--check']),
  },
  {
    language: 'typescript',
    tool: 'node',
    programs: TYPESCRIPT,
    build: compileTogether(
      () => [TSC, '--noCheck', '--module', 'nodenext', '--target', 'es2022'],
      (_, path) => [process.execPath, path.replace(/ts$/, 'js')],
    ),
  },
  { language: 'shell', tool: 'bash', programs: SHELL, build: (paths) => paths.map((path) => ['bash', path]) },
];
