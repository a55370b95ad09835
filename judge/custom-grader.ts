import { fingerprintSettings } from '../cache/fingerprint.ts';
import { readContentHead, textContent } from '../model/content.ts';
import { keepUserError, UserError } from '../model/error.ts';
import { describeEnding, type Execution, exitedCleanly } from '../model/execution.ts';
import { TOOL_LIMITS } from '../model/limits.ts';
import { printable } from '../model/printable.ts';
import type { ProgramSource } from '../model/program.ts';
import type { CaseResult, SubtaskGrade, Verdict } from '../model/result.ts';
import { listSubtasks, type Scoring } from '../model/scoring.ts';
import { stderrTail } from '../testdata/fault.ts';
import { nameSource } from '../testdata/programs.ts';
import type { ProblemJudge } from './problem-judge.ts';
import { type Grading, isScorable, listParts } from './score.ts';

type Part = Omit<SubtaskGrade, 'name'>;

/** On Kattis a solution that runs out of memory crashes, so a grader never reads MLE. */
const CODES: Partial<Record<Verdict, string>> = { RE: 'RTE', MLE: 'RTE' };
const REPLY = /^(?<code>AC|WA|TLE|RTE|MLE|OLE|JE)\s+(?<score>-?(\d+\.?\d*|\.\d+))\s*$/;
const LONGEST_REPLY_BYTES = 1024;

/** Gives the grade, or else what the grader did wrong. */
export function readReply(execution: Execution): Part | string {
  if (!exitedCleanly(execution.ending))
    return `${describeEnding(execution.ending)}.\n${stderrTail(execution)}`.trimEnd();

  const bytes = readContentHead(execution.output, LONGEST_REPLY_BYTES + 1);
  const text = new TextDecoder().decode(bytes);
  const { code, score } = (bytes.length <= LONGEST_REPLY_BYTES && REPLY.exec(text)?.groups) || {};
  if (code === undefined || !Number.isFinite(Number(score)))
    return `printed "${printable(text.trimEnd())}", and not a verdict and a score such as "AC 10".`;
  if (code === 'JE') return 'gave the verdict JE.';
  return { verdict: code === 'RTE' ? 'RE' : (code as Verdict), score: Number(score) };
}

async function askGrader(
  { programs, machine }: ProblemJudge,
  source: ProgramSource,
  args: readonly string[],
  parts: readonly Part[],
): Promise<Part | string> {
  const { program } = await programs.buildSetterProgram(source);
  const lines = parts.map(({ verdict, score }) => `${CODES[verdict] ?? verdict} ${score}\n`);
  const request = { program, limits: TOOL_LIMITS, args, input: textContent(lines.join('')) };

  // The output lasts only while the slot is held.
  return machine.pool.use((slot) =>
    programs.findStarter(program).run(
      slot,
      async (runner) => readReply(await runner.run(request)),
      (reply) => typeof reply !== 'string',
    ),
  );
}

/** Has the problem's own grader decide its subtasks, from the inside out. */
export async function runCustomGrader(
  judge: ProblemJudge,
  scoring: Scoring | null,
  cases: readonly CaseResult[],
): Promise<Grading> {
  const source = judge.problem.customGrader;
  if (source === undefined || scoring === null || !isScorable(scoring, cases)) return {};

  const grades: SubtaskGrade[] = [];
  for (const subtask of [scoring, ...listSubtasks(scoring)].reverse()) {
    const args = subtask.grader?.programArgs;
    const parts = args === undefined ? [] : listParts(scoring, subtask, cases, grades);
    if (args === undefined || parts.length === 0) continue;

    const reply = await askGrader(judge, source, args, parts).catch(keepUserError);
    if (reply instanceof UserError) return { fault: reply.message };
    if (typeof reply === 'string')
      return { fault: `On ${subtask.name}, the grader ${nameSource(source)} ${reply}\nMend the grader.` };
    grades.unshift({ name: subtask.name, ...reply });
  }
  return { grades };
}

/** Like `runCustomGrader`, but reuses what the same grader said of the same results in an earlier run. */
export async function gradeOnce(
  judge: ProblemJudge,
  scoring: Scoring | null,
  cases: readonly CaseResult[],
): Promise<Grading> {
  const source = judge.problem.customGrader;
  if (source === undefined) return {};

  const outcomes = cases.map(({ name, group, verdict, points, fraction }) => [
    name,
    group,
    verdict,
    points,
    fraction,
  ]);
  const shelf = await judge.results.open<Grading>((fingerprints) => [
    fingerprintSettings('grades', scoring, outcomes),
    fingerprints.grader(source),
  ]);
  const known = shelf.find();
  if (known !== undefined) return known;

  const grading = await runCustomGrader(judge, scoring, cases);
  if (grading.grades !== undefined) shelf.keep(grading, 'anywhere');
  return grading;
}
