import { spawnSync } from 'node:child_process';
import type { Report } from '../../model/report.ts';
import type { LargeFault } from '../large-faults/program.ts';
import { SETS } from '../large-faults/sets.ts';
import { JUDGEKIT, writeFiles } from '../measure.ts';

const BUDGET_SECONDS = 20;
const VERDICTS: Record<LargeFault['kind'], readonly string[]> = { crash: ['RE', 'MLE'], slow: ['TLE'] };

function buildStressArgs({ file, kind, description, timeLimitSeconds }: LargeFault): string[] {
  return [
    ...['stress', file, '--input', description, '--duration', `${BUDGET_SECONDS}s`],
    ...['--time-limit', `${timeLimitSeconds}s`, '--memory-limit', '256MB', '--json'],
    ...(kind === 'slow' ? ['--find', 'slow'] : []),
  ];
}

/** Prints how the search went, and tells whether it found the fault. The time is the whole command's, builds included. */
function searchForFault(parent: string, fault: LargeFault): boolean {
  const cwd = writeFiles(parent, { [fault.file]: `${fault.source.trimStart()}\n` });
  const [command = '', ...args] = [...JUDGEKIT, ...buildStressArgs(fault)];

  const startMs = performance.now();
  const { status, stdout, stderr } = spawnSync(command, args, { cwd, encoding: 'utf8', maxBuffer: 2 ** 30 });
  const seconds = (performance.now() - startMs) / 1000;

  const report: Report | undefined = status === 0 || status === 1 ? JSON.parse(stdout) : undefined;
  if (report?.job !== 'stress' || report.compileError !== undefined)
    throw new Error(`"${fault.name}" was not searched:\n${stdout}${stderr}`);

  const verdict = report.counterexample?.verdict ?? '-';
  const isShown = VERDICTS[fault.kind].includes(verdict);
  const isFound = isShown && seconds <= BUDGET_SECONDS;
  const outcome = isFound ? 'found' : isShown ? 'LATE' : 'MISSED';
  console.log(
    `  ${outcome.padEnd(7)}${seconds.toFixed(1).padStart(5)} s  ${verdict.padEnd(4)}${fault.name} (${fault.file})`,
  );
  if (!isShown) console.log(`${' '.repeat(22)}Shown by: ${fault.shownBy}`);
  return isFound;
}

function measureSet(parent: string, faults: readonly LargeFault[]): void {
  const found = faults.filter((fault) => searchForFault(parent, fault));

  const printShare = (title: string, holds: (fault: LargeFault) => boolean): void =>
    console.log(`  ${title.padEnd(40)}${found.filter(holds).length} of ${faults.filter(holds).length}`);
  printShare(`Reported within ${BUDGET_SECONDS} s`, () => true);
  printShare('  crashes and undefined behaviour', ({ kind }) => kind === 'crash');
  printShare('  slowness', ({ kind }) => kind === 'slow');
}

/**
 * PARTS=tuning runs that part alone, and ONLY=REGEX the programs whose name, file or kind matches. Work on the search
 * with the tuning set only: a held-out program that has guided a change no longer measures anything.
 */
export default async function suite(parent: string): Promise<void> {
  const only = new RegExp(process.env.ONLY ?? '');
  for (const part of process.env.PARTS?.split(',') ?? SETS.keys()) {
    const faults = SETS.get(part)?.filter(({ name, file, kind }) =>
      [name, file, kind].some((text) => only.test(text)),
    );
    if (faults === undefined)
      throw new Error(`There is no part "${part}". Choose from: ${[...SETS.keys()].join(', ')}.`);

    console.log(`\n${part}: ${faults.length} model-written programs, with no reference`);
    measureSet(parent, faults);
  }
}
