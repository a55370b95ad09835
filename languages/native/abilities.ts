import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { UserError } from '../../model/error.ts';
import { REMOVE_ALL } from '../../model/file-system.ts';
import { BINARY_NAME } from '../compile.ts';
import type { ProbeContext } from '../job.ts';
import { ask, probeOnce, type Toolchain } from '../toolchain.ts';

export type Dialect = 'c' | 'c++';
type Flags = readonly string[];

/** Newest first. Until a standard is final, compilers know it by a name with a letter. */
const CPP_STANDARDS: readonly (readonly [year: number, ...names: string[]])[] = [
  [26, '26', '2c'],
  [23, '23', '2b'],
  [20, '20', '2a'],
  [17, '17', '1z'],
  [14, '14', '1y'],
  [11, '11', '0x'],
];
const DEFAULT_CPP_YEAR = 20;
const C_STANDARD_CHOICES: readonly Flags[] = [['-std=gnu17'], ['-std=gnu11']];
/** What the built-in rows ask for. */
export const DEFAULT_STANDARD_FLAGS: Flags = ['-std=gnu17', `-std=gnu++${DEFAULT_CPP_YEAR}`];

/** Best first. gold links a static program in about half the time of the default linker. */
const STATIC_CHOICES: readonly Flags[] = [['-static', '-fuse-ld=gold'], ['-static']];
const TRIAL_SOURCES: Readonly<Record<Dialect, string>> = {
  c: '#include <string.h>\nint main(int count, char **words) { return strlen(words[count - 1]) == 0; }\n',
  'c++': 'int main() { try { throw 0; } catch (int code) { return code; } }\n',
};

/** Empty if none works. */
async function findWorking(
  choices: readonly Flags[],
  tryOut: (flags: Flags) => Promise<unknown>,
): Promise<Flags> {
  for (const flags of choices) {
    try {
      await tryOut(flags);
      return flags;
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
    }
  }
  return [];
}

function findStandard(compiler: string, dialect: Dialect, newestCppYear: number): Promise<Flags> {
  const cppChoices = CPP_STANDARDS.filter(([year]): boolean => year <= newestCppYear).flatMap(
    ([, ...names]) => names.map((name): Flags => [`-std=gnu++${name}`]),
  );
  return findWorking(dialect === 'c' ? C_STANDARD_CHOICES : cppChoices, (flags) =>
    ask(compiler, [...flags, '-E', '-x', dialect, '-']),
  );
}

export function findDefaultStandard(compiler: string, dialect: Dialect): Promise<Flags> {
  return findStandard(compiler, dialect, DEFAULT_CPP_YEAR);
}

/** For what only some packages need, so that nobody else waits for the trial. */
async function rememberFlags(
  context: ProbeContext,
  toolchain: Toolchain,
  topic: string,
  find: () => Promise<Flags>,
): Promise<Flags> {
  const { flags } = await probeOnce<Toolchain & { flags: Flags }>(
    context,
    `${topic} ${toolchain.identity}`,
    toolchain.executable,
    async () => ({ ...toolchain, flags: await find(), watchedPaths: [] }),
  );
  return flags;
}

/** The standard of this year, else the newest before it that the compiler has. */
export function findCppStandard(context: ProbeContext, toolchain: Toolchain, year: number): Promise<Flags> {
  return rememberFlags(context, toolchain, `c++${year}`, () =>
    findStandard(toolchain.executable, 'c++', year),
  );
}

/** Empty where a static program does not link or does not run. */
export function findStaticFlags(
  context: ProbeContext,
  toolchain: Toolchain,
  dialect: Dialect,
): Promise<Flags> {
  return rememberFlags(context, toolchain, `static ${dialect}`, async (): Promise<Flags> => {
    const folder = mkdtempSync(join(context.workFolder, 'probe-'));
    const [source, binary] = [join(folder, 'trial'), join(folder, BINARY_NAME)];
    writeFileSync(source, TRIAL_SOURCES[dialect]);

    return findWorking(STATIC_CHOICES, async (flags): Promise<void> => {
      await ask(toolchain.executable, [...flags, '-x', dialect, source, '-o', binary]);
      await ask(binary, []);
    }).finally((): void => rmSync(folder, REMOVE_ALL));
  });
}
