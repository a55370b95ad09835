// Hunts on a problem that has validators and stored cases, but nothing to make inputs with.

import type { ProblemJudge } from '../../judge/problem-judge.ts';
import { type Content, contentSizeBytes, readContentText, textContent } from '../../model/content.ts';
import { keepUserError, UserError } from '../../model/error.ts';
import { type CaseSettings, type Group, SAMPLE_GROUP, type TestCase } from '../../model/problem.ts';
import { findStoredFiles } from '../../model/stored-files.ts';
import { HuntFault } from '../../search/fault.ts';
import { hunt } from '../../search/hunt.ts';
import type { HuntRequest, HuntResult } from '../../search/request.ts';
import { canTellValidity, isValid } from '../../search/validity.ts';
import { guessDescription } from '../../testdata/guess-description.ts';
import { chooseGroups } from '../../testdata/select.ts';
import type { Audit } from './audit.ts';

/** For the search over all groups, and again for shrinking, unless `--runs` says how long to go on. */
const HUNT_MS = 3000;
/** A guess rests on the smallest inputs, up to this much in all. */
const MOST_STUDIED_BYTES = 4 * 1024 * 1024;
/** No statement allows this where it means an integer of 64 bits. */
const HUGE_NUMBER = '9'.repeat(30);
/** The first number of a text, and the last. */
const END_NUMBERS = [/(?<!\S)-?\d+(?!\S)/, /(?<!\S)-?\d+(?=(?:\s\D*)?$)/];

/** Cases that are validated and judged alike. */
interface CaseSet {
  readonly settings: CaseSettings;
  readonly cases: TestCase[];
}

function listCaseSets({ problem, tools }: ProblemJudge, groups: readonly Group[]): CaseSet[] {
  const sets = new Map<string, CaseSet>();
  for (const testCase of groups.flatMap(({ cases }) => cases)) {
    const { settings = {} } = testCase;
    const validators = settings.validators ?? problem.validators;
    const isValidated = validators.length > 0 && validators.every(({ source }) => tools.isUsable(source));
    // A drawn input would lack the files and arguments that such a case comes with.
    const needsMore = Object.keys(settings.files ?? {}).length > 0 || Boolean(settings.solutionArgs?.length);
    if (!isValidated || needsMore) continue;

    const key = JSON.stringify([
      validators.map(({ source, args }) => [source, args]),
      settings.limits,
      settings.judging,
    ]);
    if (!sets.has(key)) sets.set(key, { settings, cases: [] });
    sets.get(key)?.cases.push(testCase);
  }

  // Samples with settings of their own are often validated more loosely than any real group.
  const real = [...sets.values()].filter(({ cases }) => cases.some(({ group }) => group !== SAMPLE_GROUP));
  return real.length > 0 ? real : [...sets.values()];
}

function takeSmallest(cases: readonly TestCase[]): TestCase[] {
  let totalBytes = 0;
  return cases
    .flatMap((testCase) => {
      const stored = findStoredFiles(testCase);
      return stored === null ? [] : { testCase, sizeBytes: contentSizeBytes(stored.input) };
    })
    .sort((left, right) => left.sizeBytes - right.sizeBytes)
    .filter(({ sizeBytes }, index) => {
      totalBytes += sizeBytes;
      return index === 0 || totalBytes <= MOST_STUDIED_BYTES;
    })
    .map(({ testCase }) => testCase);
}

/** Copies of a case, each with one number far out of range. */
function listOversized(testCase: TestCase): Content[] {
  const stored = findStoredFiles(testCase);
  const text = stored === null ? '' : readContentText(stored.input);
  return END_NUMBERS.filter((pattern) => pattern.test(text)).map((pattern) =>
    textContent(text.replace(pattern, HUGE_NUMBER)),
  );
}

/** A guess rounds its bounds up, so a validator that checks nothing, or only the format, cannot vouch for its inputs. */
function checksBounds(judge: ProblemJudge, { settings, cases }: CaseSet): Promise<boolean> {
  const [smallest] = takeSmallest(cases);
  if (smallest === undefined) return Promise.resolve(false);

  const rules = { group: smallest.group, settings };
  return judge.machine.pool.use(async (slot) => {
    for (const input of listOversized(smallest)) if (await isValid(judge, slot, rules, input)) return false;
    return canTellValidity(judge, slot, rules);
  });
}

async function huntInSet(
  judge: ProblemJudge,
  { settings, cases }: CaseSet,
  request: HuntRequest,
): Promise<HuntResult> {
  const { problem } = judge;
  const studied = new Set(takeSmallest(cases));
  const groups = problem.groups.map((group) => ({
    ...group,
    cases: group.cases.filter((one) => studied.has(one)),
  }));
  const guessing = judge.vary({
    description: guessDescription(problem, groups),
    validators: settings.validators ?? problem.validators,
    limits: settings.limits,
    judging: { ...problem.judging, ...settings.judging },
  });

  const names = [...new Set(cases.map(({ group }) => group))];
  const inputSources = names
    .filter((group) => group !== SAMPLE_GROUP || names.length === 1)
    .map((group) => ({ group, recipe: { kind: 'description', narrowing: {} } as const }));
  return hunt(guessing, { ...request, inputSources, dropsInvalid: true });
}

/** Only inputs that the validators of a group accept are used. A guess that fails is a notice, never a finding. */
export async function huntByGuess(
  { judge, options, isReferenceWrong }: Audit,
  request: HuntRequest & { runs: number },
  groups: readonly Group[] = chooseGroups(judge.problem, judge.options),
): Promise<HuntResult> {
  const { problem, tools } = judge;
  const hasAnswers = tools.reference !== null && !isReferenceWrong;
  const sets = hasAnswers && !problem.hasUnrunValidators ? listCaseSets(judge, groups) : [];
  const share = {
    runs: Math.ceil(request.runs / sets.length),
    ...(options.runs === undefined && { durationMs: HUNT_MS / sets.length, shrinkMs: HUNT_MS }),
  };

  let runs = 0;
  let notice =
    'A hunt had no inputs, as no valid ones could be guessed from the cases. See `judgekit describe`.';
  for (const set of sets) {
    if (!(await checksBounds(judge, set))) {
      notice =
        'A hunt had no inputs: the validators accept junk or a number of 30 digits, so they cannot vouch for guessed ones.';
      continue;
    }

    const result = await huntInSet(judge, set, { ...request, ...share }).catch(keepUserError);
    // A validator may well crash on an input that is far from valid, but the other programs saw only valid ones.
    if (result instanceof HuntFault && result.fault.role !== 'validator') throw result;
    if (result instanceof UserError) continue;

    runs += result.runs;
    if (result.counterexample !== null) return { runs, counterexample: result.counterexample };
  }

  if (sets.length > 0 && runs === 0) judge.addNotice(notice);
  return { runs, counterexample: null };
}
