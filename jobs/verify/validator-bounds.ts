import type { Slot } from '../../execution/launcher.ts';
import type { ProblemJudge } from '../../judge/problem-judge.ts';
import { readContentText } from '../../model/content.ts';
import { TOOL_LIMITS } from '../../model/limits.ts';
import type { TestCase, Validator } from '../../model/problem.ts';
import type { Finding } from '../../model/report.ts';
import { nameSource } from '../../testdata/programs.ts';
import { listArguments } from '../../testdata/validator-args.ts';
import { finding, findSourceFile } from './audit.ts';

// A testlib validator logs, for each variable that it reads by name, whether the input has it on a bound.

const LOG_NAME = 'overview.log';
const LOG_LINE = /^"(.+)":( min-value-hit)?( max-value-hit)?\r?$/gm;
const MOST_LISTED = 10;

/** Null where it wrote none: it turned the input away, or does not hand its arguments to testlib. */
async function fetchLog(
  judge: ProblemJudge,
  slot: Slot,
  validator: Validator,
  testCase: TestCase,
): Promise<string | null> {
  const { program } = await judge.programs.buildSetterProgram(validator.source);
  const { ending, collected } = await slot.run({
    program,
    limits: TOOL_LIMITS,
    args: [...listArguments(validator, true, testCase.group), '--testOverviewLogFileName', LOG_NAME],
    input: await judge.testData.loadInput(slot, testCase),
    files: validator.files,
    collect: [LOG_NAME],
  });

  const log = collected[LOG_NAME];
  const isValid = ending.kind === 'exited' && validator.validExitCodes.includes(ending.code);
  return isValid && log !== undefined ? readContentText(log) : null;
}

/** Words such as "n at its upper bound". */
function listUnreached(logs: readonly string[]): string[] {
  const isReached = new Map<string, boolean>();
  for (const [, name, min, max] of logs.flatMap((log) => [...log.matchAll(LOG_LINE)])) {
    for (const [side, hit] of Object.entries({ lower: min, upper: max })) {
      const bound = `${name} at its ${side} bound`;
      isReached.set(bound, isReached.get(bound) || hit !== undefined);
    }
  }
  return [...isReached].filter(([, reached]) => !reached).map(([bound]) => bound);
}

async function checkValidator(
  judge: ProblemJudge,
  { source }: Validator,
  cases: readonly TestCase[],
): Promise<Finding[]> {
  const tool = await judge.programs.loadTool(source);
  if (tool.kind === 'module' || !judge.tools.usesTestlib(tool.program)) return [];

  const logs: string[] = [];
  let isLogMissing = false;
  await judge.machine.pool.each(
    cases.entries(),
    async ([index, testCase], slot): Promise<void> => {
      judge.signal.throwIfAborted();
      // A package may give each case its own arguments.
      const own = judge.tools
        .listValidators(testCase.settings)
        .find((one) => nameSource(one.source) === nameSource(source));
      const log = own === undefined ? '' : await fetchLog(judge, slot, own, testCase);
      logs[index] = log ?? '';
      isLogMissing ||= log === null;
    },
    () => isLogMissing,
  );

  // The case without a log may be the one that reaches a bound.
  const missed = isLogMissing ? [] : listUnreached(logs);
  if (missed.length === 0) return [];

  const more =
    missed.length > MOST_LISTED ? `, and ${missed.length - MOST_LISTED} more bounds are not reached` : '';
  return [
    finding('weak-tests', {
      cause: `By the validator ${nameSource(source)}, no case has ${missed.slice(0, MOST_LISTED).join(', or ')}${more}.`,
      change: 'Add a case that does, or tighten the bound.',
      path: findSourceFile(source),
    }),
  ];
}

export async function findUnreachedValidatorBounds(
  judge: ProblemJudge,
  cases: readonly TestCase[],
): Promise<Finding[]> {
  const settings = new Set(cases.map((testCase) => testCase.settings));
  const validators = [...settings].flatMap((one) => judge.tools.listValidators(one));
  const findings: Finding[] = [];
  for (const validator of new Map(validators.map((one) => [nameSource(one.source), one])).values())
    findings.push(...(await checkValidator(judge, validator, cases)));
  return findings;
}
