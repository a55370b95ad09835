import { groupBy } from '../../../model/group-by.ts';
import { emptyScoring, type Scoring } from '../../../model/scoring.ts';
import { unsupported } from '../../package/folder.ts';
import { descriptorError, type Element, elementsAt, parseNumber, readAttribute } from './descriptor.ts';

export interface PolygonTest {
  readonly name: string;
  readonly group: string;
  readonly points: number | null;
}

function sumPoints(amounts: readonly (number | null)[]): number {
  return Number(amounts.reduce((total: number, amount) => total + (amount ?? 0), 0).toFixed(6));
}

function readSubtask(
  path: string,
  name: string,
  group: Element | undefined,
  tests: readonly PolygonTest[],
): Scoring {
  const policy = readAttribute(group, 'points-policy') || 'each-test';
  const sum = sumPoints(tests.map(({ points }) => points));
  const common = {
    groups: [name],
    dependsOn: elementsAt(group, 'dependencies/dependency').map((dependency) =>
      readAttribute(dependency, 'group'),
    ),
  };

  if (policy === 'complete-group') {
    const points = parseNumber(path, `the points of group ${name}`, readAttribute(group, 'points'));
    return { ...emptyScoring(name, points ?? sum, 'all-or-nothing'), ...common };
  }

  if (policy !== 'each-test') throw unsupported(path, `the points policy "${policy}"`);

  const caseScores = Object.fromEntries(tests.map((test) => [test.name, test.points ?? 0]));
  return { ...emptyScoring(name, sum, 'sum'), ...common, caseScores };
}

/** Returns null if the problem does not use points. */
export function readScoring(
  path: string,
  judging: Element | undefined,
  testset: Element,
  tests: readonly PolygonTest[],
): Scoring | null {
  const groups = new Map(
    elementsAt(testset, 'groups/group').map((group) => [readAttribute(group, 'name'), group]),
  );
  const testsByGroup = groupBy(tests, ({ group }) => group);
  const subtasks = [...testsByGroup].map(([name, members]) =>
    readSubtask(path, name, groups.get(name), members),
  );

  const maxScore = sumPoints(subtasks.map((subtask) => subtask.maxScore));
  if (maxScore === 0 && tests.every(({ points }) => points === null)) return null;

  const unknown = subtasks
    .flatMap(({ dependsOn }) => dependsOn)
    .find((name) => !testsByGroup.has(name) && !groups.has(name));
  if (unknown !== undefined)
    throw descriptorError(path, `a group depends on "${unknown}", which is no group.`);

  // If every test is worth 0, all points come from the checker, and their maximum is unknown.
  const total = emptyScoring('total', maxScore || null, 'sum');
  const isPercent = readAttribute(judging, 'treat-points-from-checker-as-percent') === 'true';
  if (maxScore === 0 && !isPercent)
    return { ...total, subtasks: subtasks.map((subtask) => ({ ...subtask, maxScore: null })) };
  if (!isPercent) return { ...total, subtasks };
  if (
    subtasks.some(
      (subtask) => subtask.dependsOn.length > 0 || (subtask.aggregation !== 'sum' && subtask.maxScore),
    )
  ) {
    throw unsupported(path, "a checker's percentages together with complete groups or dependencies");
  }

  return { ...total, subtasks: subtasks.map((subtask) => ({ ...subtask, pointsArePercent: true })) };
}
