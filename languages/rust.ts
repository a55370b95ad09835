import { existsSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import type { Language } from '../model/language.ts';
import type { BuildResult } from '../model/program.ts';
import { finishBuild } from './built.ts';
import { BINARY_NAME, type BuildDirectory, compile, DENIAL, type MakeResult } from './compile.ts';
import { chooseEntry } from './entry.ts';
import { type BuildJob, NO_RUNTIME, type ProbeContext, type ProgramParts } from './job.ts';
import { parseMakeRules } from './make-rules.ts';
import { stampFolders } from './program-fingerprint.ts';
import { findOnPath, findProgram } from './search-path.ts';
import { decodeSource, listCandidates, toArgument } from './sources.ts';
import { ask, findInstallation, probeOnce, type Toolchain } from './toolchain.ts';

interface RustToolchain extends Toolchain {
  /** The system that it builds for, such as `x86_64-pc-windows-msvc`. */
  readonly target: string;
}

/** Only on Linux can the stack be raised when a program starts. Elsewhere the linker sets it, to 512 MB as for C++. */
export function chooseStackFlags(target: string): string[] {
  if (target.endsWith('-windows-msvc')) return ['-Clink-arg=/STACK:0x20000000'];
  if (target.includes('-windows-gnu')) return ['-Clink-arg=-Wl,--stack,0x20000000'];
  return target.endsWith('-apple-darwin') ? ['-Clink-arg=-Wl,-stack_size,0x20000000'] : [];
}

export function findRustToolchain(context: ProbeContext, language: Language): Promise<RustToolchain> {
  const path = findProgram(language);
  return probeOnce<RustToolchain>(context, 'rust-target', path, async () => {
    const sysroot = (await ask(path, ['--print', 'sysroot'])).stdout.trim();
    const executable = findOnPath(join(sysroot, 'bin', 'rustc')) ?? path;
    const linker = findOnPath('cc');
    const { stdout } = await ask(executable, ['--version', '--verbose']);
    return {
      executable,
      version: /.*/.exec(stdout)?.[0] ?? '',
      target: /^host: (\S+)/m.exec(stdout)?.[1] ?? '',
      readablePaths: [
        sysroot,
        ...findInstallation(executable),
        ...(linker === null ? [] : findInstallation(linker)),
      ],
      environment: { PATH: process.env.PATH ?? '' },
      watchedPaths: [join(sysroot, 'lib')],
    };
  });
}

/** A module may be `name.rs` or `name/mod.rs`, and rustc refuses to have both. */
function findOtherSpelling(path: string): string {
  return /[\\/]mod\.rs$/.test(path)
    ? `${path.slice(0, -'/mod.rs'.length)}.rs`
    : path.replace(/\.rs$/, '/mod.rs');
}

export async function buildRust(job: BuildJob): Promise<BuildResult> {
  const { sources, language, flags } = job;
  const toolchain = await findRustToolchain(job, language);
  const entry = toArgument(
    sources,
    chooseEntry(job, (units) => units.filter((unit) => /\bfn\s+main\s*\(/.test(decodeSource(unit)))),
  );
  // rustc refuses an edition that is given twice.
  const lastEdition = flags.findLastIndex((flag): boolean => flag.startsWith('--edition'));
  const ownFlags = [
    ...chooseStackFlags(toolchain.target),
    ...flags.filter((flag, index): boolean => !flag.startsWith('--edition=') || index === lastEdition),
  ];

  async function make({ folder, outputFolder, run, scan }: BuildDirectory): Promise<MakeResult> {
    const rulesPath = join(folder, 'rules.d');
    const readRules = (): string[] =>
      existsSync(rulesPath) ? parseMakeRules(readFileSync(rulesPath, 'utf8')).flat() : [];
    const call = (outputs: string, paths: readonly string[]): ProgramParts => ({
      words: [
        toolchain.executable,
        '--crate-name=main',
        // The same sources elsewhere share this build, so a backtrace must not name this folder.
        `--remap-path-prefix=${sources.folder}=.`,
        ...ownFlags,
        entry,
        `--emit=dep-info=${rulesPath}${outputs}`,
        // A listing that a flag asks for is kept beside the program.
        '--out-dir',
        outputFolder,
      ],
      readablePaths: [...toolchain.readablePaths, ...language.readablePaths, ...paths],
      environment: toolchain.environment,
    });
    const link = `,link=${join(outputFolder, BINARY_NAME)}`;

    // If the named sources are not enough, rustc lists the files that it wants, and gets those that it may have.
    let { diagnostics } = await run(call(link, []));
    if (DENIAL.test(diagnostics ?? '')) {
      await scan(call('', []));
      const wantedPaths = readRules().map((path): string => resolve(sources.folder, path));
      // A module with a syntax error ends the listing, and that error is the one to show.
      const paths =
        wantedPaths.length > 1 ? wantedPaths.filter(sources.mayImport) : listCandidates(sources, '.rs');
      ({ diagnostics } = await run(call(link, paths)));
    }

    const userPaths = readRules().filter((path): boolean => existsSync(resolve(sources.folder, path)));
    const missingPaths = [...(diagnostics ?? '').matchAll(/create file "(.+?)"/g)].map(
      ([, path = '']): string => path,
    );
    return { diagnostics, userPaths, probedPaths: [...userPaths.map(findOtherSpelling), ...missingPaths] };
  }

  const keyParts = [toolchain.identity, entry, ownFlags, stampFolders(job, language.readablePaths)];
  const compiled = await compile(job, { keyParts, libraryFolders: language.readablePaths, make });
  if (compiled.kind === 'compile-error') return compiled;
  return finishBuild(job, compiled, { ...NO_RUNTIME, words: [join(compiled.folder, BINARY_NAME)] });
}
