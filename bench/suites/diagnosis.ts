import type { CaseResult } from '../../model/result.ts';
import { measureDelay } from '../faulty/delay.ts';
import { judgeProgram, loadSet } from '../faulty/judge.ts';
import { type FaultyProgram, stripLabels } from '../faulty/program.ts';

const PARTS = ['tuning', 'held-out', 'delay'];
const FAILURES: readonly string[] = ['WA', 'RE', 'TLE', 'MLE'];

interface Trial {
  readonly program: FaultyProgram;
  readonly result: CaseResult;
}

function namesRightLine({ program, result: { diagnosis } }: Trial): boolean {
  return (
    diagnosis?.file === program.file && stripLabels(program).lines.some((line) => line === diagnosis.line)
  );
}

function printTrial(heading: string, { program, result: { verdict, diagnosis, undiagnosed } }: Trial): void {
  const wanted =
    program.kind === null ? 'no cause' : `${program.kind} at ${stripLabels(program).lines.join(' or ')}`;
  const given =
    diagnosis === undefined
      ? (undiagnosed ?? 'no cause')
      : `${diagnosis.kind} at ${diagnosis.file ?? '?'}:${diagnosis.line ?? '?'}, ${diagnosis.message}`;
  console.log(`  ${heading}: ${program.name} (${program.file}, ${verdict}). Wanted ${wanted}; got ${given}`);
}

function printShare(title: string, trials: readonly Trial[], holds: (trial: Trial) => boolean): void {
  const count = trials.filter(holds).length;
  const percent = trials.length === 0 ? '' : ` (${((100 * count) / trials.length).toFixed(1)}%)`;
  console.log(`  ${title.padEnd(40)}${count} of ${trials.length}${percent}`);
}

/** A program that does not fail here is listed, and left out of the shares. */
function measureSet(parent: string, programs: readonly FaultyProgram[]): void {
  const trials = programs.flatMap((program) => {
    const trial = { program, result: judgeProgram(parent, program, ['--diagnose']) };
    const { verdict, diagnosis } = trial.result;
    if (!FAILURES.includes(verdict)) {
      console.log(`  DID NOT FAIL: ${program.name} (${program.file}, ${verdict})`);
      return [];
    }

    if (program.kind === null) {
      if (diagnosis !== undefined) printTrial('INVENTED', trial);
    } else if (!namesRightLine(trial)) printTrial('MISSED', trial);
    else if (program.kind !== 'exception' && diagnosis?.kind !== program.kind)
      printTrial('Right line, other kind', trial);
    return [trial];
  });

  const faulty = trials.filter(({ program }) => program.kind !== null);
  const native = faulty.filter(({ program }) => /\.c(pp)?$/.test(program.file));
  printShare('Right line', faulty, namesRightLine);
  printShare('  in C and C++', native, namesRightLine);
  printShare(
    '  in the other languages',
    faulty.filter((trial) => !native.includes(trial)),
    namesRightLine,
  );
  printShare(
    'Well-defined, and given no cause',
    trials.filter(({ program }) => program.kind === null),
    ({ result }) => result.diagnosis === undefined && result.undiagnosed === undefined,
  );
}

/**
 * PARTS=tuning runs that part alone, and ONLY=REGEX the programs whose name or file matches. Work on the diagnosis
 * with the tuning set only: a held-out program that has guided a change no longer measures anything.
 */
export default async function suite(parent: string): Promise<void> {
  const parts = process.env.PARTS?.split(',') ?? PARTS;
  const only = new RegExp(process.env.ONLY ?? '');
  for (const part of parts) {
    if (!PARTS.includes(part))
      throw new Error(`There is no part "${part}". Choose from: ${PARTS.join(', ')}.`);
    if (part === 'delay') {
      await measureDelay(parent);
      continue;
    }

    const programs = (await loadSet(part)).filter(({ name, file }) => only.test(name) || only.test(file));
    console.log(`\n${part}: ${programs.length} programs, with model-labelled lines`);
    measureSet(parent, programs);
  }
}
