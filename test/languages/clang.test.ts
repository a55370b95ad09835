import { chmodSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { globSync } from 'glob';
import { afterEach, expect, test, vi } from 'vitest';
import which from 'which';
import { findCompiler } from '../../languages/native/homebrew.ts';
import { cacheFolder } from '../../model/locations.ts';
import { makeFolder } from '../support/folder.ts';
import { testWith } from '../support/toolchains.ts';
import { build, builtOf, compilerCalls, errorOf, fileWith, outputOf } from './harness.ts';

const withClang = testWith('clang++');

afterEach(() => void vi.unstubAllEnvs());

function makePrograms(scripts: Record<string, string>) {
  const folder = makeFolder(
    Object.fromEntries(Object.entries(scripts).map(([name, text]) => [name, `#!/bin/sh\n${text}\n`])),
  );
  for (const name of Object.keys(scripts)) chmodSync(join(folder, name), 0o755);
  return folder;
}

/** As on macOS, `g++` becomes a shim in front of clang. */
function useClang(flags = '-stdlib=libc++', opening = '') {
  const folder = makePrograms({ 'bin/g++': `${opening}\nexec ${which.sync('clang++')} ${flags} "$@"` });
  vi.stubEnv('PATH', `${folder}/bin:${process.env.PATH}`);
  return folder;
}

test("on macOS the newest numbered GCC goes before Apple's, but not before the user's choice", () => {
  const folder = makePrograms({ 'g++-9': '', 'g++-98': '', 'gcc-99': '', 'clang++': '' });
  symlinkSync('missing', join(folder, 'g++-99'));
  vi.stubEnv('PATH', `${folder}:/usr/bin`);
  const row = { title: 'C++', programs: ['g++', 'clang++'] };

  expect(findCompiler(row, 'darwin')).toBe(join(folder, 'g++-98'));
  expect(findCompiler(row, 'linux')).not.toContain('g++-');
  expect(findCompiler({ ...row, programs: ['clang++'] }, 'darwin')).toBe(join(folder, 'clang++'));
  symlinkSync('g++-9', join(folder, 'g++'));
  expect(findCompiler(row, 'darwin')).toBe(join(folder, 'g++'));
});

withClang.each(['libc++', 'libstdc++'])(
  'clang with %s gets a precompiled header',
  async (library) => {
    vi.stubEnv('XDG_CACHE_HOME', makeFolder());
    const shimFolder = useClang(`-stdlib=${library} $(cat "$0.flags" 2>/dev/null)`);
    const options = { compileFlags: '-std=gnu++11 -O0' };
    const body = '#include <bits/stdc++.h>\nint main() { assert(std::puts("checked")); }\n';
    expect(await outputOf(build(fileWith({ 'sol.cpp': body }), options))).toBe('checked');
    const findHeader = () =>
      globSync('headers/*/files/bits/*.pch', { cwd: cacheFolder(), absolute: true })[0];
    await vi.waitUntil(findHeader, { timeout: 100_000, interval: 100 });

    compilerCalls.length = 0;
    const path = fileWith({ 'sol.cpp': `// Two\n${body}` });
    expect(await outputOf(build(path, options))).toBe('checked');
    expect(compilerCalls.map((words) => words.includes(findHeader()))).toEqual([true]);
    expect(await build(path, options)).toMatchObject({ wasCached: true });
    expect(await outputOf(build(fileWith({ 'sol.cpp': `#define NDEBUG\n${body}` }), options))).toBe('');

    // This makes clang refuse the header, without a change that judgekit could see.
    writeFileSync(join(shimFolder, 'bin/g++.flags'), '-fno-exceptions');
    compilerCalls.length = 0;
    expect(await outputOf(build(fileWith({ 'sol.cpp': `// Three\n${body}` }), options))).toBe('checked');
    expect(compilerCalls.map((words) => words.includes(findHeader()))).toEqual([true, false]);
  },
  240_000,
);

withClang.each([
  ['#include <numeric>\nint main() { return std::__gcd(4, 6); }', '__gcd'],
  ['#include <climits>\nint main() { return __lg(4); }', '__lg'],
  ['#include <ext/pb_ds/assoc_container.hpp>', 'pb_ds'],
  ['#include <bits/stl_algobase.h>', 'A header in bits/'],
])('%j is blamed on the missing GNU extension', async (source, name) => {
  useClang();
  expect(errorOf(await build(fileWith({ 'sol.cpp': source })))).toContain(`${name} belongs to GCC's library`);
});

withClang("a mistake beside a GNU extension's name is not blamed on it", async () => {
  useClang();
  const source = 'int __lg(int); int main() { return __lg(missing); }';
  expect(errorOf(await build(fileWith({ 'sol.cpp': source })))).not.toContain('GCC');
});

withClang('the compiler behind a shim is stamped, and gets DEVELOPER_DIR and SDKROOT', async () => {
  const xcode = makeFolder({ clang: 'old' });
  vi.stubEnv('DEVELOPER_DIR', xcode);
  vi.stubEnv('SDKROOT', '/usr');
  useClang('-DPLACES="\\"$DEVELOPER_DIR $SDKROOT\\""', 'echo "InstalledDir: $DEVELOPER_DIR" >&2');
  const path = fileWith({ 'sol.cpp': '#include <stdio.h>\nint main() { puts(PLACES); }' });

  expect(await outputOf(build(path))).toBe(`${xcode} /usr`);
  expect(builtOf(await build(path)).wasCached).toBe(true);
  writeFileSync(join(xcode, 'clang'), 'newer');
  expect(builtOf(await build(path)).wasCached).toBe(false);
});
