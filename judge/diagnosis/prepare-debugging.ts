import type { CheckedBuilds } from '../../diagnosis/checked-builds.ts';
import { UserError } from '../../model/error.ts';
import type { Program } from '../../model/program.ts';

export function refuseDebugging(name: string, reason: string): UserError {
  return new UserError(`--debug cannot check ${name}. ${reason}`, 'Mend that, or leave out --debug.');
}

/** Makes the first checked build, so that a toolchain that cannot stops the run before any case. */
export async function prepareDebugging(
  { name, language }: Program,
  builds: CheckedBuilds | null,
): Promise<void> {
  if (builds === null && (language === undefined || language.family === 'plain')) {
    throw new UserError(
      `--debug cannot check ${name}, as only C, C++ and Rust sources have a checked build.`,
      'Name the source file, or leave out --debug.',
    );
  }
  if (builds === null) return;

  const [depth = 'constant-time'] = builds.listDepths(0);
  const built = await builds.build(depth);
  if (built.kind !== 'built') throw refuseDebugging(name, built.reason);
}
