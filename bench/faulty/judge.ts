import { spawnSync } from 'node:child_process';
import { globSync } from 'glob';
import type { Report } from '../../model/report.ts';
import type { CaseResult } from '../../model/result.ts';
import { JUDGEKIT, writeFiles } from '../measure.ts';
import { type FaultyProgram, stripLabels } from './program.ts';

export async function loadSet(name: string): Promise<FaultyProgram[]> {
  const paths = globSync(`${name}/*.ts`, { cwd: import.meta.dirname, posix: true }).sort();
  const modules: { default: FaultyProgram[] }[] = await Promise.all(paths.map((path) => import(`./${path}`)));
  return modules.flatMap((module) => module.default);
}

export function writeProgram(parent: string, program: FaultyProgram): string {
  return writeFiles(parent, {
    [program.file]: stripLabels(program).text,
    'tests/1.in': `${program.input}\n`,
    'tests/1.out': `${program.answer}\n`,
  });
}

export function buildTestCommand({ file, kind }: FaultyProgram, flags: readonly string[]): string[] {
  const limits = ['--time-limit', kind === 'slow' ? '1s' : '3s', '--memory-limit', '256MB'];
  return [...JUDGEKIT, 'test', file, ...limits, '--json', ...flags];
}

/** The result of the program's one case. */
export function judgeProgram(parent: string, program: FaultyProgram, flags: readonly string[]): CaseResult {
  const [command = '', ...args] = buildTestCommand(program, flags);
  const cwd = writeProgram(parent, program);
  const { stdout, stderr } = spawnSync(command, args, { cwd, encoding: 'utf8', maxBuffer: 2 ** 30 });

  const report: Report | undefined = stdout === '' ? undefined : JSON.parse(stdout);
  const result = report?.job === 'test' ? report.solutions[0]?.cases[0] : undefined;
  if (result === undefined) throw new Error(`"${program.name}" was not judged:\n${stdout}${stderr}`);
  return result;
}
