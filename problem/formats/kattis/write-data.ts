import { stringify } from 'yaml';
import { textContent } from '../../../model/content.ts';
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

type Config = Readonly<Record<string, unknown>>;

/**
 * Writes a group's settings twice: problemtools reads only testdata.yaml, and newer tools only
 * test_group.yaml.
 */
function writeConfigs(older: Config, newer: Config): Files {
  const entries = Object.entries({ 'testdata.yaml': older, 'test_group.yaml': newer });
  return Object.fromEntries(
    entries
      .filter(([, config]) => Object.keys(config).length > 0)
      .map(([name, config]) => [name, textContent(stringify(config))]),
  );
}

/** The settings that tell the input validators the group of a folder's cases. */
function nameGroup(
  { validators }: ExportSource,
  [first]: readonly ExportedCase[],
): { older: Config; newer: Config } {
  if (first === undefined || validators.every(({ groupUse }) => groupUse === undefined))
    return { older: {}, newer: {} };
  return { older: { input_validator_flags: first.group }, newer: { input_validator_args: [first.group] } };
}

/** The cases lie in one folder, unless a validator needs their groups, which only a folder can tell it. */
function writeUnscoredData(source: ExportSource, cases: readonly ExportedCase[], newerArgs: Config): Files {
  if (source.validators.every(({ groupUse }) => groupUse !== 'needed'))
    return { ...writeConfigs({}, newerArgs), ...layOutCases(cases, '.ans') };

  const groups = [...new Set(cases.map(({ group }) => group))].map((name) => ({ name }));
  return Object.assign(
    writeConfigs({}, newerArgs),
    ...numbered(groups).map(([folder, { name }]) => {
      const members = cases.filter(({ group }) => group === name);
      const { older, newer } = nameGroup(source, members);
      return inFolder(folder, { ...writeConfigs(older, newer), ...layOutCases(members, '.ans') });
    }),
  );
}

function writeGroup(source: ExportSource, subtask: ExportedSubtask, required: readonly string[]): Files {
  const { name, maxScore, aggregation, cases, worths } = subtask;
  const caseScore = aggregation === 'sum' ? maxScore / cases.length : maxScore;
  if (
    aggregation === 'max' ||
    aggregation === 'average' ||
    worths.some((worth) => worth !== undefined && worth !== caseScore)
  ) {
    throw inexpressible('kattis', `the way that the cases of ${name} are scored`);
  }

  const older =
    aggregation === 'sum'
      ? { on_reject: 'continue', grader_flags: 'sum accept_if_any_accepted' }
      : { on_reject: 'break', grader_flags: 'min' };

  const group = nameGroup(source, cases);

  return {
    ...writeConfigs(
      { ...older, accept_score: caseScore, range: `0 ${maxScore}`, ...group.older },
      {
        max_score: maxScore,
        score_aggregation: aggregation === 'sum' ? 'sum' : 'pass-fail',
        ...(required.length > 0 && { require_pass: required }),
        ...group.newer,
      },
    ),
    ...layOutCases(cases, '.ans'),
  };
}

function writeScoredData(source: ExportSource, scoring: Scoring, newerArgs: Config): Written {
  const subtasks = numbered(
    flattenSubtasks(source, scoring, 'kattis').filter(
      ({ name, maxScore }) => name !== SAMPLE_GROUP || maxScore > 0,
    ),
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
        { on_reject: 'continue', grader_flags: 'sum accept_if_any_accepted', range: `0 ${total}` },
        { max_score: total, ...newerArgs },
      ),
      ...subtasks.map(([folder, subtask]) =>
        inFolder(folder, writeGroup(source, subtask, subtask.dependsOn.map(findGroupPath))),
      ),
    ),
    notices: hasDependencies
      ? ['Dependencies between groups are written as require_pass, which problemtools does not yet read.']
      : [],
  };
}

/** `validatorArgs` are for the default output validator. */
export function writeData(source: ExportSource, validatorArgs: readonly string[]): Written {
  const { cases } = source;
  const { scoring } = source.problem;
  const samples = cases.filter(({ group }) => group === SAMPLE_GROUP);
  const others = cases.filter(({ group }) => group !== SAMPLE_GROUP);
  const hasArgs = validatorArgs.length > 0;
  const newerArgs = hasArgs ? { output_validator_args: validatorArgs } : {};

  const secret =
    scoring === null
      ? { files: writeUnscoredData(source, others.length > 0 ? others : samples, newerArgs), notices: [] }
      : writeScoredData(source, scoring, newerArgs);

  const total = scoring?.maxScore ?? 0;
  const root = {
    ...(hasArgs && { output_validator_flags: validatorArgs.join(' ') }),
    ...(scoring !== null && { on_reject: 'continue', grader_flags: 'ignore_sample', range: `0 ${total}` }),
  };

  const sampleGroup = nameGroup(source, samples);
  const sampleConfig = writeConfigs(
    { ...(scoring !== null && { grader_flags: 'first_error', accept_score: 0 }), ...sampleGroup.older },
    { ...newerArgs, ...sampleGroup.newer },
  );

  return {
    files: inFolder('data', {
      ...writeConfigs(root, {}),
      ...(samples.length > 0 && inFolder('sample', { ...sampleConfig, ...layOutCases(samples, '.ans') })),
      ...inFolder('secret', secret.files),
    }),
    notices: secret.notices,
  };
}
