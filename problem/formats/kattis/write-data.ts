import { stringify } from 'yaml';
import { textContent } from '../../../model/content.ts';
import { groupBy } from '../../../model/group-by.ts';
import { SAMPLE_GROUP } from '../../../model/problem.ts';
import type { Scoring } from '../../../model/scoring.ts';
import {
  type ExportedCase,
  type ExportSource,
  type Files,
  inexpressible,
  inFolder,
  layOutCases,
  numbered,
  type Written,
} from '../../export/source.ts';
import { type ExportedSubtask, flattenSubtasks } from '../../export/subtasks.ts';
import { isDraft } from './write-version.ts';

type Config = Readonly<Record<string, unknown>>;

/**
 * The draft gets a group's settings twice: problemtools reads only testdata.yaml, and newer tools only
 * test_group.yaml.
 */
function writeConfigs(source: ExportSource, older: Config, newer: Config): Files {
  const entries = Object.entries({ 'testdata.yaml': isDraft(source) ? older : {}, 'test_group.yaml': newer });
  return Object.fromEntries(
    entries
      .filter(([, config]) => Object.keys(config).length > 0)
      .map(([name, config]) => [name, textContent(stringify(config))]),
  );
}

/** The settings that tell the input validators the group of a folder's cases. */
function nameGroup(
  { validators }: ExportSource,
  [first]: readonly Pick<ExportedCase, 'group'>[],
): { older: Config; newer: Config } {
  if (first === undefined || validators.every(({ groupUse }) => groupUse === undefined))
    return { older: {}, newer: {} };
  return { older: { input_validator_flags: first.group }, newer: { input_validator_args: [first.group] } };
}

/** Some of data/, and the path there of each group that has a folder to itself. */
export interface WrittenData extends Written {
  readonly groupPaths: ReadonlyMap<string, string>;
}

function mapGroupPaths(
  source: ExportSource,
  folders: readonly (readonly [string, { readonly cases: readonly ExportedCase[] }])[],
): Map<string, string> {
  return new Map(
    folders.flatMap(([folder, { cases }]): [string, string][] => {
      const name = cases[0]?.group ?? '';
      const members = source.cases.filter(({ group }) => group === name);
      const isWhole = members.length === cases.length && cases.every(({ group }) => group === name);
      return isWhole ? [[name, `secret/${folder}`]] : [];
    }),
  );
}

/** Only a folder can tell a validator its cases' group, or let submissions.yaml speak of them. */
function needsGroupFolders(source: ExportSource): boolean {
  const { validators, solutions } = source;
  if (isDraft(source)) return validators.some(({ groupUse }) => groupUse === 'needed');
  return (
    validators.some(({ groupUse }) => groupUse !== undefined) ||
    solutions.some(({ expectations }) => expectations.some(({ isSubtaskClaim }) => isSubtaskClaim))
  );
}

function writeUnscoredData(
  source: ExportSource,
  cases: readonly ExportedCase[],
  newerArgs: Config,
): WrittenData {
  const own = writeConfigs(source, {}, newerArgs);
  if (!needsGroupFolders(source))
    return { files: { ...own, ...layOutCases(cases, '.ans') }, notices: [], groupPaths: new Map() };

  const groups = numbered(
    [...groupBy(cases, ({ group }) => group)].map(([name, members]) => ({ name, cases: members })),
  );
  const folders = groups.map(([folder, { cases: members }]) => {
    const { older, newer } = nameGroup(source, members);
    const configs = writeConfigs(source, older, { ...repeatInGroup(source, newerArgs), ...newer });
    return inFolder(folder, { ...configs, ...layOutCases(members, '.ans') });
  });
  return { files: Object.assign(own, ...folders), notices: [], groupPaths: mapGroupPaths(source, groups) };
}

/** 2025-09 does not promise that a group inherits the arguments of secret/. */
function repeatInGroup(source: ExportSource, newerArgs: Config): Config {
  return isDraft(source) ? {} : newerArgs;
}

/** Pass-fail is the same as min unless a Kattis validator gives scores, and only it can be required by another group. */
function nameAggregation(source: ExportSource, { aggregation }: ExportedSubtask): string {
  const mayScore = [...source.checkers, source.interactor].some((judge) => judge?.protocol === 'kattis');
  if (aggregation === 'min' && mayScore && !isDraft(source)) return 'min';
  return aggregation === 'sum' ? 'sum' : 'pass-fail';
}

function refuseBeyond2025(source: ExportSource, subtasks: readonly ExportedSubtask[]): void {
  for (const subtask of subtasks) {
    const { name, maxScore } = subtask;
    if (!Number.isInteger(maxScore))
      throw inexpressible(source.format, `the ${maxScore} points of ${name}, which are not a whole number`);
    if (
      nameAggregation(source, subtask) !== 'pass-fail' &&
      subtasks.some(({ dependsOn }) => dependsOn.includes(name))
    )
      throw inexpressible(source.format, `a dependency on ${name}, which can earn a part of its points`);
  }
}

function writeInvalidInputs(source: ExportSource): Files {
  return Object.assign(
    {},
    ...numbered(source.invalidInputs).map(([stem, invalid]): Files => {
      const { newer } = nameGroup(source, invalid.group === '' ? [] : [invalid]);
      return {
        [`${stem}.in`]: invalid.input,
        ...(Object.keys(newer).length > 0 && { [`${stem}.yaml`]: textContent(stringify(newer)) }),
      };
    }),
  );
}

function writeGroup(
  source: ExportSource,
  subtask: ExportedSubtask,
  required: readonly string[],
  newerArgs: Config,
): Files {
  const { name, maxScore, aggregation, cases, worths } = subtask;
  const caseScore = aggregation === 'sum' ? maxScore / cases.length : maxScore;
  if (
    aggregation === 'max' ||
    aggregation === 'average' ||
    worths.some((worth) => worth !== undefined && worth !== caseScore)
  ) {
    throw inexpressible(source.format, `the way that the cases of ${name} are scored`);
  }

  const older =
    aggregation === 'sum'
      ? { on_reject: 'continue', grader_flags: 'sum accept_if_any_accepted' }
      : { on_reject: 'break', grader_flags: 'min' };

  const group = nameGroup(source, cases);

  return {
    ...writeConfigs(
      source,
      { ...older, accept_score: caseScore, range: `0 ${maxScore}`, ...group.older },
      {
        max_score: maxScore,
        score_aggregation: nameAggregation(source, subtask),
        ...(required.length > 0 && { require_pass: required }),
        ...repeatInGroup(source, newerArgs),
        ...group.newer,
      },
    ),
    ...layOutCases(cases, '.ans'),
  };
}

function writeScoredData(source: ExportSource, scoring: Scoring, newerArgs: Config): WrittenData {
  const subtasks = numbered(
    flattenSubtasks(source, scoring).filter(({ name, maxScore }) => name !== SAMPLE_GROUP || maxScore > 0),
  );

  if (!isDraft(source))
    refuseBeyond2025(
      source,
      subtasks.map(([, subtask]) => subtask),
    );

  const findGroupPath = (name: string): string => {
    const [folder] = subtasks.find(([, subtask]) => subtask.name === name) ?? [];
    return folder === undefined ? SAMPLE_GROUP : `secret/${folder}`;
  };

  const total = subtasks.reduce((sum, [, { maxScore }]) => sum + maxScore, 0);
  const hasDependencies = subtasks.some(([, { dependsOn }]) => dependsOn.length > 0);

  return {
    files: Object.assign(
      writeConfigs(
        source,
        { on_reject: 'continue', grader_flags: 'sum accept_if_any_accepted', range: `0 ${total}` },
        { max_score: total, ...newerArgs },
      ),
      ...subtasks.map(([folder, subtask]) =>
        inFolder(folder, writeGroup(source, subtask, subtask.dependsOn.map(findGroupPath), newerArgs)),
      ),
    ),
    groupPaths: mapGroupPaths(source, subtasks),
    notices:
      hasDependencies && isDraft(source)
        ? ['Dependencies between groups are written as require_pass, which problemtools does not yet read.']
        : [],
  };
}

/** `validatorArgs` are for the default output validator. */
export function writeData(source: ExportSource, validatorArgs: readonly string[]): WrittenData {
  const { cases } = source;
  const { scoring } = source.problem;
  const samples = cases.filter(({ group }) => group === SAMPLE_GROUP);
  const others = cases.filter(({ group }) => group !== SAMPLE_GROUP);
  const hasArgs = validatorArgs.length > 0;
  const newerArgs = hasArgs ? { output_validator_args: validatorArgs } : {};

  const secret =
    scoring === null
      ? writeUnscoredData(source, others.length > 0 ? others : samples, newerArgs)
      : writeScoredData(source, scoring, newerArgs);

  const total = scoring?.maxScore ?? 0;
  const root = {
    ...(hasArgs && { output_validator_flags: validatorArgs.join(' ') }),
    ...(scoring !== null && { on_reject: 'continue', grader_flags: 'ignore_sample', range: `0 ${total}` }),
  };

  const sampleGroup = nameGroup(source, samples);
  const sampleConfig = writeConfigs(
    source,
    { ...(scoring !== null && { grader_flags: 'first_error', accept_score: 0 }), ...sampleGroup.older },
    { ...newerArgs, ...sampleGroup.newer },
  );

  return {
    files: inFolder('data', {
      ...writeConfigs(source, root, {}),
      ...(samples.length > 0 && inFolder('sample', { ...sampleConfig, ...layOutCases(samples, '.ans') })),
      ...inFolder('secret', secret.files),
      ...inFolder('invalid_input', writeInvalidInputs(source)),
    }),
    notices: secret.notices,
    groupPaths: new Map([
      ...(samples.length > 0 ? [[SAMPLE_GROUP, SAMPLE_GROUP] as const] : []),
      ...secret.groupPaths,
    ]),
  };
}
