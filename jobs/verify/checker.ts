import { quote } from 'shlex';
import type { Slot } from '../../execution/launcher.ts';
import { attempt } from '../../judge/attempt.ts';
import type { ProblemJudge } from '../../judge/problem-judge.ts';
import type { CheckResult } from '../../model/comparison.ts';
import { type Content, contentSizeBytes, readContentText, textContent } from '../../model/content.ts';
import { MEBIBYTE } from '../../model/limits.ts';
import type { JudgeProgram, Problem, TestCase } from '../../model/problem.ts';
import type { Finding } from '../../model/report.ts';
import { resolveJudging } from '../../testdata/case-judging.ts';
import { type Audit, finding, findSourceFile, firstOfEachGroup } from './audit.ts';
import { DAMAGES, type Damage } from './damage.ts';

interface Probe {
  readonly caseName: string;
  readonly input: Content;
  /** Of the checker; none for the comparison. */
  readonly path: string | undefined;
  /** Null for the answer itself. */
  readonly damage: Damage | null;
  readonly check: CheckResult;
  /** What the checker gave the answer itself. */
  readonly answerPoints: number | undefined;
}

const CASES_PER_GROUP = 3;
const MOST_CASES = 12;

/** Partial credit is not acceptance, and neither is a score of 0. */
export function isFullyAccepted(check: CheckResult | null, answerPoints?: number): boolean {
  return (
    check?.kind === 'accepted' &&
    check.points !== 0 &&
    (check.points ?? answerPoints) === answerPoints &&
    (check.fraction ?? 1) >= 1
  );
}

async function probeCase(judge: ProblemJudge, slot: Slot, testCase: TestCase): Promise<Probe[]> {
  const data = await judge.testData.loadCase(slot, testCase);
  const judging = resolveJudging(judge.problem, testCase.settings);
  if (contentSizeBytes(data.answer) > MEBIBYTE || judging.maxPasses > 1) return [];

  const probe = async (damage: Damage | null, output: Content, answerPoints?: number): Promise<Probe> => {
    const { check } = await judge.outputChecker.check(slot, judging, data, output);
    return {
      caseName: testCase.name,
      input: data.input,
      path: findSourceFile(judging.checkers[0]?.source),
      damage,
      check,
      answerPoints,
    };
  };

  const own = await probe(null, data.answer);
  const probes = [own];
  // In a package, an answer file may be a note to the checker and no output at all.
  const isOutput = own.check.kind === 'accepted';
  const points = own.check.kind === 'accepted' ? own.check.points : undefined;
  const answer = readContentText(data.answer);
  for (const damage of DAMAGES) {
    const output = damage.apply(answer);
    if (output === '' || (output !== null && isOutput))
      probes.push(await probe(damage, textContent(output), points));
  }
  return probes;
}

function findLeniency(probes: readonly Probe[], damage: Damage): Finding[] {
  const tried = probes.filter((probe) => probe.damage === damage);
  const [first, ...others] = tried.filter(({ check, answerPoints }) => isFullyAccepted(check, answerPoints));
  if (first === undefined || (damage.maySometimesPass && others.length + 1 < tried.length)) return [];
  const cause = `The ${first.path === undefined ? 'comparison' : 'checker'} accepts ${damage.name}, as on ${first.caseName}.`;
  return [finding('lenient-checker', { ...first, cause, change: damage.change })];
}

const MEND_CHECKER =
  'Mend the checker: it must accept the answer, and reject a bad output without failing itself.';
const TESTLIB_CALL =
  'It is called as in testlib, with the files INPUT OUTPUT ANSWER. For a Kattis one, write checker: { file: FILE, protocol: kattis }.';

function findBreakage(probes: readonly Probe[], { judging, policies }: Problem): Finding[] {
  const broken = probes.find(({ damage, check }) =>
    damage === null
      ? policies.referenceDecides && check.kind !== 'accepted'
      : check.kind === 'checker-failed',
  );
  if (broken === undefined) return [];

  // A checker that fails even on the answer may expect other arguments.
  const mayBeMiscalled = broken.damage === null && judging.checkers[0]?.protocol === 'testlib';
  return [
    finding('broken-program', {
      ...broken,
      cause: `On ${broken.caseName}, given ${broken.damage?.name ?? 'the answer itself as the output'}: ${broken.check.message}`,
      change: mayBeMiscalled ? `${MEND_CHECKER}\n${TESTLIB_CALL}` : MEND_CHECKER,
    }),
  ];
}

async function probeInteractor(
  judge: ProblemJudge,
  testCase: TestCase,
  { source }: JudgeProgram,
): Promise<Finding[]> {
  const executable = process.platform === 'win32' ? `"${process.execPath}"` : quote(process.execPath);
  const silent = await judge.buildSolution({ kind: 'command', command: `${executable} -e 0` });
  if (silent.kind !== 'built' || testCase.settings?.files !== undefined) return [];

  const { verdict, message, check } = await judge.machine.pool.use(async (slot) =>
    attempt(judge, slot, silent, await judge.testData.loadCase(slot, testCase)),
  );
  const place = {
    path: findSourceFile(source),
    change: 'Make it reject a solution whose output ends too soon.',
  };
  if (verdict === 'JE')
    return [
      finding('broken-program', {
        ...place,
        cause: `On ${testCase.name}, against a solution that prints nothing: ${message}`,
      }),
    ];

  if (!isFullyAccepted(check)) return [];
  return [
    finding('lenient-checker', {
      ...place,
      cause: `The interactor accepts a solution that prints nothing, as on ${testCase.name}.`,
    }),
  ];
}

/** Hands the checker, the comparison or the interactor outputs that cannot be right. Tells whether wrong values pass. */
export async function checkLeniency({ judge, note }: Audit, cases: readonly TestCase[]): Promise<boolean> {
  const early = firstOfEachGroup(cases, CASES_PER_GROUP);
  const chosen = early.filter((_, index) => index % Math.ceil(early.length / MOST_CASES) === 0);
  const last = chosen.at(-1);
  const interactor = last === undefined ? null : resolveJudging(judge.problem, last.settings).interactor;
  if (last !== undefined && interactor !== null) {
    note(await probeInteractor(judge, last, interactor));
    return false;
  }

  const probes = (
    await judge.machine.pool.map(chosen, (testCase, slot) => probeCase(judge, slot, testCase))
  ).flat();
  note([
    ...DAMAGES.flatMap((damage) => findLeniency(probes, damage)),
    ...findBreakage(probes, judge.problem),
  ]);
  return DAMAGES.some((damage) => damage.maySometimesPass && findLeniency(probes, damage).length > 0);
}
