import { readFileSync } from 'node:fs';
import { isAbsolute, join, normalize } from 'node:path';
import { hashParts } from '../../cache/hash.ts';
import { stampFile } from '../../cache/stamps.ts';
import { locateGlue } from '../../languages/glue.ts';
import { findOnPath, findProgram } from '../../languages/search-path.ts';
import { ask } from '../../languages/toolchain.ts';
import { UserError } from '../../model/error.ts';
import type { Program } from '../../model/program.ts';
import { extendProgram } from '../../model/program.ts';
import type { Frame } from '../source-place.ts';
import { locateRustFrame } from '../traces/rust.ts';
import type { ProfileRequest } from './request.ts';
import { parseSamples, SAMPLES_NAME, type Sampler } from './sampler.ts';

const LIBRARY_NAME = 'judgekit-sampler.so';
/** Line tables leave the code as it was. Naming a library turns off a problem's static link, which allows no preloading. */
const BUILD_FLAGS: readonly string[] = ['-g1', '-lc'];
const RUST_BUILD_FLAGS: readonly string[] = ['-Cdebuginfo=1', '-Cstrip=none'];
/** Sticky, so that a broken line ends its stack. GNU's addr2line writes an unknown line as `?`. */
const FRAME = /\n(.+):(\d+|\?)(?: \(discriminator \d+\))?$/gmy;

/** The folder of the sampler's library. */
function compileSampler({ cache, language }: ProfileRequest): Promise<string> {
  // rustc links with `cc`, so a machine that builds Rust has it.
  const compiler = findProgram(language.family === 'rust' ? { ...language, programs: ['cc'] } : language);
  const path = locateGlue('sampler.c');
  const flags = [
    '-O1',
    '-shared',
    '-fPIC',
    '-fasynchronous-unwind-tables',
    `-DSAMPLES_NAME="${SAMPLES_NAME}"`,
  ];
  const key = hashParts(compiler, stampFile(compiler), readFileSync(path, 'utf8'), ...flags);
  return cache.store('samplers', key, async (folder): Promise<void> => {
    await ask(compiler, [...flags, '-x', 'c', path, '-o', join(folder, LIBRARY_NAME)]);
  });
}

/** Through `env`, since the launcher's own shell has the program's environment too. */
function preload(program: Program, folder: string): Program {
  // LD_PRELOAD cannot hold a path with a space.
  const searchPath = [folder, program.environment.LD_LIBRARY_PATH].filter(Boolean).join(':');
  const environment = { LD_LIBRARY_PATH: searchPath, ASAN_OPTIONS: 'verify_asan_link_order=0' };
  return {
    ...extendProgram(program, { environment, readablePaths: [folder] }),
    words: ['/usr/bin/env', `LD_PRELOAD=${LIBRARY_NAME}`, ...program.words],
  };
}

/** For each address, its line and then those of the calls through which it was inlined. */
export function parseAddresses(stdout: string): Map<number, Frame[]> {
  const blocks = stdout.matchAll(/^(0x[\da-f]+)$((?:\n(?!0x[\da-f]+$).*)*)/gm);
  return new Map(
    [...blocks].map(([, address, places = '']): [number, Frame[]] => [
      Number(address),
      [...places.matchAll(FRAME)].map(([, path = '', line]) => ({
        path: normalize(path),
        line: Number(line) || 0,
      })),
    ]),
  );
}

async function findFrames(
  addr2line: string,
  binary: string,
  addresses: readonly number[],
): Promise<Map<number, Frame[]>> {
  if (addresses.length === 0) return new Map();

  const words = addresses.map((address): string => `0x${address.toString(16)}`);
  const { stdout } = await ask(addr2line, ['-a', '-i', '-e', binary, ...words]);
  return parseAddresses(stdout);
}

/** Whether a line closes a block that an earlier one opened. */
function closesBlock(sourceLine: string): boolean {
  return sourceLine.split('}').length > sourceLine.split('{').length;
}

export async function addNativeSampler(request: ProfileRequest, inlines = true): Promise<Sampler> {
  if (process.platform !== 'linux')
    throw new UserError('C, C++ and Rust programs can be sampled only on Linux.');
  const addr2line = findOnPath('addr2line') ?? findOnPath('llvm-addr2line');
  if (addr2line === null)
    throw new UserError('Naming the line needs addr2line, which was not found: install binutils.');

  const isRust = request.language.family === 'rust';
  const flags = isRust ? RUST_BUILD_FLAGS : [...BUILD_FLAGS, ...(inlines ? [] : ['-fno-inline'])];
  const [folder, built] = await Promise.all([compileSampler(request), request.build(flags)]);
  if (built.kind === 'compile-error')
    throw new UserError(`The program could not be built with line tables: ${built.message.split('\n')[0]}`);

  const { program } = built;
  const locate = (frame: Frame): Frame[] =>
    isRust && !isAbsolute(frame.path)
      ? locateRustFrame({ ...frame, path: `./${frame.path}` }, program)
      : [frame];
  return {
    program: preload(program, folder),
    // GCC places some inlined calls, such as that of `s = s + c` in C++20, at the brace that ends their function.
    reconsider: (sourceLine) =>
      inlines && !isRust && closesBlock(sourceLine) ? addNativeSampler(request, false) : null,
    readProfile: async (text) => {
      const samples = parseSamples(text, Number);
      const addresses = new Set(samples.flatMap(({ frames }) => frames));
      const known = await findFrames(addr2line, program.words[0] ?? '', [...addresses]);
      return {
        samples: samples.map((sample) => ({
          ...sample,
          frames: sample.frames.flatMap((address): Frame[] => known.get(address)?.flatMap(locate) ?? []),
        })),
      };
    },
  };
}
