import { UserError } from '../../model/error.ts';
import type { Program } from '../../model/program.ts';
import type { CheckedBuilds } from './checked-builds.ts';

export function addNotice(notices: string[], notice: string): void {
  if (!notices.includes(notice)) notices.push(notice);
}

export function refuseDebugging(name: string, reason: string): UserError {
  return new UserError(
    `--debug cannot check ${name}. ${reason}`,
    "Install the compiler's sanitizer libraries or choose another compiler, or leave out --debug.",
  );
}

/** Makes the first checked build, so that a toolchain that cannot stops the run before any case. */
export async function prepareDebugging(
  { name, language }: Program,
  builds: CheckedBuilds | null,
  notices: string[],
): Promise<void> {
  if (builds === null && (language === undefined || language.family === 'plain')) {
    throw new UserError(
      `--debug cannot check ${name}, as only C, C++ and Rust sources have a checked build.`,
      'Name the source file, or leave out --debug.',
    );
  }
  if (builds === null) {
    addNotice(notices, '--debug adds checks only to C, C++ and Rust. Other languages ran as usual.');
    return;
  }

  let reason = '';
  for (const depth of builds.listDepths(0)) {
    const built = await builds.build(depth);
    if (built.kind === 'built') return;
    reason = built.reason;
  }
  throw refuseDebugging(name, reason);
}
