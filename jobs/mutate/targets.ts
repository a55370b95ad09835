import type { Slot } from '../../execution/launcher.ts';
import type { ProblemJudge } from '../../judge/problem-judge.ts';
import { type Recipe, SAMPLE_GROUP, type TestCase } from '../../model/problem.ts';
import { holdsCase, listSubtasks, type Scoring } from '../../model/scoring.ts';
import { listInputSources } from '../../search/hunt.ts';
import { canTellValidity, type InputRules, isValid } from '../../search/validity.ts';
import { matchNeededCases } from '../subtask-cases.ts';
import type { Test } from './suite.ts';

/** What a wrong solution can earn: a subtask, or the whole problem. */
export interface Target {
  readonly subtask: string | null;
  /** With those of the subtasks that it depends on. */
  readonly tests: readonly Test[];
}

/** Where the search gets inputs that are valid for a target. */
export interface InputSpace extends InputRules {
  readonly target: Target;
  /** The group's generators. The setter vouches for what they make. */
  readonly recipes: readonly Recipe[];
  /** The rules are enough to vouch for an input, so that any may be tried: a changed test, or one from the description. */
  readonly isChecked: boolean;
}

/** How many tests of other groups are offered to a subtask's rules, to see whether those know the subtask. */
const MOST_FOREIGN_TESTS = 40;

function listRecipes({ problem }: ProblemJudge, group: string): Recipe[] {
  return listInputSources(problem.groups.filter(({ name }) => name === group)).map(({ recipe }) => recipe);
}

/** A case that brings files or arguments of its own is more than its input, so no new one can be made like it. */
function listRules(cases: readonly TestCase[]): InputRules[] {
  const plain = cases.filter(({ settings }) => !settings?.files && !settings?.solutionArgs);
  const secret = plain.filter(({ group }) => group !== SAMPLE_GROUP);
  const rules = (secret.length > 0 ? secret : plain).map(({ group, settings }) => ({ group, settings }));
  return [...new Map(rules.map((rule) => [JSON.stringify(rule), rule])).values()];
}

/** Whether the rules turn away a test that is valid in its own group, and so hold the subtask's constraints. */
async function isNarrower(
  judge: ProblemJudge,
  slot: Slot,
  rules: InputRules,
  foreign: readonly Test[],
): Promise<boolean> {
  const step = Math.ceil(foreign.length / MOST_FOREIGN_TESTS);
  for (const { data } of foreign.filter((_, index) => index % step === 0).reverse()) {
    const own = { group: data.group ?? '', settings: data.settings };
    if (!(await isValid(judge, slot, rules, data.input)) && (await isValid(judge, slot, own, data.input)))
      return true;
  }
  return false;
}

/** The inputs of these cases' groups, for the problem as a whole. */
async function listWholeSpaces(
  judge: ProblemJudge,
  slot: Slot,
  target: Target,
  rulesOfGroups: readonly InputRules[],
): Promise<InputSpace[]> {
  const spaces = new Map<string, InputSpace>();
  for (const rules of rulesOfGroups) {
    const { group, settings } = rules;
    const isChecked = await canTellValidity(judge, slot, rules);
    const recipes = listRecipes(judge, group);
    if (recipes.length > 0) spaces.set(`group ${group}`, { ...rules, target, recipes, isChecked });

    // Groups that are judged alike share one space, which no group's tighter ranges bind.
    const isOwn = settings?.validators !== undefined || Boolean(judge.options.groups?.length);
    const shared = { group: isOwn ? group : '', settings, target, recipes: [], isChecked };
    if (isChecked) spaces.set(JSON.stringify([shared.group, settings]), shared);
  }
  return [...spaces.values()];
}

async function listSubtaskSpaces(
  judge: ProblemJudge,
  slot: Slot,
  whole: Target,
  scoring: Scoring,
  subtasks: readonly Scoring[],
): Promise<InputSpace[]> {
  const cases = whole.tests.flatMap((test) => test.cases);
  const spaces: InputSpace[] = [];
  const unbound = new Set<InputSpace>();
  for (const subtask of subtasks) {
    const needed = new Set(cases.filter(matchNeededCases(scoring, subtask)));
    const isNeeded = (test: Test): boolean => test.cases.some((testCase) => needed.has(testCase));
    const target = { subtask: subtask.name, tests: whole.tests.filter(isNeeded) };
    const foreign = whole.tests.filter((test) => !isNeeded(test));

    for (const rules of listRules(cases.filter((testCase) => holdsCase(subtask, testCase)))) {
      const isChecked = await canTellValidity(judge, slot, rules);
      const space = { ...rules, target, recipes: listRecipes(judge, rules.group), isChecked };
      spaces.push(space);
      if (isChecked && !(await isNarrower(judge, slot, rules, foreign))) unbound.add(space);
    }
  }

  // One subtask may have no constraints of its own. If more seem to have none, the validator does not know them.
  const names = new Set([...unbound].map(({ target }) => target.subtask));
  if (names.size <= 1) return spaces;
  judge.notices.push(
    `The subtasks ${[...names].join(', ')} accept each other's cases, so their constraints are unknown. ` +
      'Holes in each were sought only among the inputs that it generates itself. ' +
      "For a wider search, have the validator check each subtask's constraint.",
  );
  const shared = await listWholeSpaces(judge, slot, whole, [...unbound]);
  return [
    ...spaces.map((space) => (unbound.has(space) ? { ...space, isChecked: false } : space)),
    ...shared.filter(({ recipes }) => recipes.length === 0),
  ];
}

/** Every way to valid inputs. There is none where the problem has no description, generator or validator. */
export async function listInputSpaces(judge: ProblemJudge, whole: Target): Promise<InputSpace[]> {
  const { scoring } = judge.problem;
  const cases = whole.tests.flatMap((test) => test.cases);
  // Where each case earns points of its own, passing some of them earns nothing undue.
  const isEarnedWhole = (subtask: Scoring): boolean =>
    subtask.maxScore !== 0 &&
    (['min', 'all-or-nothing'].includes(subtask.aggregation) || subtask.grader?.acceptsWhen === 'all') &&
    cases.some((testCase) => testCase.group !== SAMPLE_GROUP && holdsCase(subtask, testCase));
  const subtasks = scoring === null ? [] : listSubtasks(scoring).filter(isEarnedWhole);

  const spaces = await judge.machine.pool.use((slot) =>
    scoring === null || subtasks.length < 2
      ? listWholeSpaces(judge, slot, whole, listRules(cases))
      : listSubtaskSpaces(judge, slot, whole, scoring, subtasks),
  );
  return spaces.filter(({ isChecked, recipes }) => isChecked || recipes.length > 0);
}
