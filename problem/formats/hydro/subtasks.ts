import { basename } from 'node:path';
import { textContent } from '../../../model/content.ts';
import { UserError } from '../../../model/error.ts';
import { displayPath } from '../../../model/locations.ts';
import type { TestCase } from '../../../model/problem.ts';
import { emptyScoring, type Scoring } from '../../../model/scoring.ts';
import { pairCaseFiles } from '../../case-files/pair.ts';
import { fileContent, type PackageFolder } from '../../package/folder.ts';
import { shareScores } from '../../package/scores.ts';
import { type CaseConfig, type HydroConfig, limitsOf, type SubtaskConfig } from './config.ts';

const FULL_SCORE = 100;
/** `a2-3.in` is case 3 of subtask 2. */
const SUBTASK_NUMBER = /(\d+)[-_]\d+\.(in|txt|in\.txt)$/i;

export interface HydroPackage {
  readonly files: PackageFolder;
  /** Of the configuration. */
  readonly path: string;
  readonly config: HydroConfig;
}

/** With no list of cases, their names say which subtask each belongs to. Hydro sees only names with a number. */
function discoverSubtasks({ files, config }: HydroPackage, notices: string[]): SubtaskConfig[] {
  const paths = ['', 'input/', 'output/'].flatMap((folder) =>
    files.list(folder).flatMap(({ name, isFolder }) => (isFolder ? [] : [folder + name])),
  );
  const found = new Map<number, SubtaskConfig & { cases: CaseConfig[] }>();
  const ignored: string[] = [];
  for (const { input, answer } of pairCaseFiles(paths)) {
    if (answer === null || !/\d(\.(in|txt|in\.txt))?$|^\d+[-_]/i.test(basename(input))) {
      ignored.push(input);
      continue;
    }
    const [, stated] = SUBTASK_NUMBER.exec(input) ?? [];
    const id = Number(stated ?? 1);
    const listed = config.subtasks?.find((subtask) => subtask.id === id);
    const subtask = found.get(id) ?? {
      ...(listed ?? { id, type: stated === undefined ? 'sum' : 'min' }),
      cases: [],
    };
    found.set(id, subtask);
    subtask.cases.push({ input, output: answer });
  }
  if (ignored.length > 0)
    notices.push(`Hydro would not judge these, which lack a number or an answer: ${ignored.join(', ')}.`);
  return [...found.values()];
}

function listSubtasks(hydro: HydroPackage, notices: string[]): SubtaskConfig[] {
  const { cases = [], subtasks = [] } = hydro.config;
  if (cases.length > 0) return [{ cases, type: 'sum' }];
  const listed = subtasks.some((subtask) => subtask.cases?.length)
    ? subtasks
    : discoverSubtasks(hydro, notices);
  return listed.every(({ id }) => id !== undefined)
    ? listed.toSorted((left, right) => Number(left.id) - Number(right.id))
    : listed;
}

/** Subtasks may share a file, and then its cases are told apart by their group. */
function caseNamer(): (group: string, input: string) => string {
  const names = new Set<string>();
  return (group, input) => {
    const stem = input.replace(/(\.in)?\.[a-z]+$/i, '');
    let name = names.has(stem) ? `${group}/${stem}` : stem;
    while (names.has(name)) name += '+';
    names.add(name);
    return name;
  };
}

export function readSubtasks(hydro: HydroPackage): {
  cases: TestCase[];
  scoring: Scoring;
  notices: string[];
} {
  const { files, path, config } = hydro;
  const notices: string[] = [];
  const listed = listSubtasks(hydro, notices).map((subtask, index) => ({ id: index + 1, ...subtask }));
  const ids = new Set(listed.map(({ id }) => id));
  if (ids.size < listed.length)
    throw new UserError(`${displayPath(path)}: two subtasks have one id.`, 'Give each its own.');
  // To Hydro, a score of 0 is one that was not stated.
  const scores = shareScores(
    FULL_SCORE,
    listed.map(({ score }) => score || undefined),
  );
  const usual = limitsOf(path, [config]);
  // Hydro would accept an empty output here.
  const needsAnswers = !config.interactor && !config.checker?.includes('.');
  const nameOf = caseNamer();
  const contentOf = (name: string | undefined): ReturnType<typeof textContent> =>
    name && name !== '/dev/null' ? fileContent(files.require(name, path)) : textContent('');
  const subtasks = listed.map((subtask, index) => {
    const { id, type = 'min', cases: listedCases = [], if: required = [] } = subtask;
    const [group, maxScore] = [`subtask${id}`, scores[index] ?? 0];
    const stated = listedCases.map(({ score }) => score || undefined);
    const worths =
      type === 'sum'
        ? shareScores(maxScore, stated)
        : stated.map((score) => Math.min(score ?? maxScore, type === 'min' ? maxScore : Infinity));
    const cases = listedCases.map((item, caseIndex): TestCase => {
      const limits = limitsOf(path, [item, subtask, config]);
      const isUsual = limits.cpuMs === usual.cpuMs && limits.memoryBytes === usual.memoryBytes;
      return {
        name: nameOf(group, item.input ?? String(caseIndex + 1)),
        group,
        origin: {
          kind: 'stored',
          input: contentOf(item.input),
          answer: item.output || !needsAnswers ? contentOf(item.output) : null,
        },
        ...(!isUsual && { settings: { limits } }),
      };
    });
    const scoring: Scoring = {
      ...emptyScoring(group, maxScore, type),
      groups: [group],
      dependsOn: required.map((other) => `subtask${other}`),
      caseScores: Object.fromEntries(cases.map(({ name }, caseIndex) => [name, worths[caseIndex] ?? 0])),
      roundsDown: true,
    };
    return { cases, scoring };
  });
  const total = emptyScoring(
    'total',
    scores.reduce((sum, score) => sum + score, 0),
    'sum',
  );
  return {
    cases: subtasks.flatMap(({ cases }) => cases),
    scoring: { ...total, subtasks: subtasks.map(({ scoring }) => scoring) },
    notices,
  };
}
