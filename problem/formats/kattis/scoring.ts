import { UserError } from '../../../model/error.ts';
import { displayPath } from '../../../model/locations.ts';
import { SAMPLE_GROUP } from '../../../model/problem.ts';
import { emptyScoring, type Scoring } from '../../../model/scoring.ts';
import { unsupported } from '../../package/folder.ts';
import { sum } from '../../package/scores.ts';
import { type DataFolder, isDataFolder, listCases, listFolders } from './data.ts';
import type { Metadata } from './metadata.ts';

const LEGACY_SCORING_KEYS = ['on_reject', 'grader_flags', 'accept_score', 'reject_score', 'range'];
const NEWER_SCORING_KEYS = ['max_score', 'score_aggregation', 'require_pass', 'scoring'];
const LEGACY_AGGREGATIONS = { sum: 'sum', avg: 'average', min: 'min', max: 'max' } as const;
const VERDICT_MODES = ['worst_error', 'no_errors', 'first_error', 'always_accept'];
const ROUNDING_POINTS = 1e-6;
const ACCEPTING_FLAGS = ['always_accept', 'accept_if_any_accepted', 'ignore_sample'];

/**
 * Whether scores come from the legacy format's default grader. Many packages that name a draft of the new
 * format still use its keys.
 */
export function usesLegacyScoring(metadata: Metadata, root: DataFolder): boolean {
  const keys = new Set(listFolders(root).flatMap(({ ownConfig }) => Object.keys(ownConfig)));
  return metadata.isLegacy || (!keys.has('max_score') && LEGACY_SCORING_KEYS.some((key) => keys.has(key)));
}

function refuseUnsupported(metadata: Metadata, root: DataFolder): void {
  for (const { ownConfig, configPath } of listFolders(root)) {
    const path = configPath ?? metadata.path;
    if (
      ownConfig.grading === 'custom' &&
      !(metadata.kinds.has('scoring') && usesLegacyScoring(metadata, root))
    )
      throw new UserError(
        `${displayPath(path)} asks for a custom grader, which only a scoring problem of the legacy format may have.`,
        'Remove "grading: custom", or change the type or the version in problem.yaml.',
      );
    if (ownConfig.static_validation_score !== undefined) throw unsupported(path, 'a static validator');
    const flag = ownConfig.grader_flags?.find((word) => ACCEPTING_FLAGS.includes(word));
    if (flag !== undefined && !metadata.kinds.has('scoring'))
      throw unsupported(path, `${flag} in a pass-fail problem`);
  }
}

/** The two versions score in different ways, so a key of the one would be passed over by the other. */
function refuseForeignKeys(folder: DataFolder, foreignKeys: readonly string[]): void {
  for (const { ownConfig, configPath, name } of listFolders(folder)) {
    const key = foreignKeys.find((one) => one in ownConfig);
    if (key === undefined) continue;
    throw new UserError(
      `${displayPath(configPath ?? name)} has ${key}, but the package is scored by another version's rules.`,
      `Use ${LEGACY_SCORING_KEYS.join(', ')} in a legacy package, and max_score, score_aggregation, require_pass in a newer one.`,
    );
  }
}

/** Parents are read first, so a bad range is met in the folder that states it. */
function readRange({ config: { range = ['-inf', 'inf'] }, configPath, name }: DataFolder): [number, number] {
  const [least = Number.NaN, most = Number.NaN] = range.map((word) =>
    Number(word.replace(/inf$/i, 'Infinity')),
  );
  if (range.length === 2 && least <= most) return [least, most];
  throw new UserError(
    `${displayPath(configPath ?? name)}: range cannot be "${range.join(' ')}".`,
    'Give the least score and the greatest, such as "0 100".',
  );
}

/** Refuses groups that could together score above their parent's maximum, or that its rule cannot combine. */
function checkGroups(place: string, { name, maxScore, aggregation, subtasks }: Scoring): void {
  const partial = subtasks.find((subtask) => subtask.aggregation !== 'all-or-nothing');
  if (aggregation === 'all-or-nothing' && partial !== undefined)
    throw new UserError(
      `${place}: ${name} is pass-fail, but ${partial.name} is not.`,
      'Change the score_aggregation of one.',
    );
  if (aggregation === 'all-or-nothing' || maxScore === null || subtasks.length === 0) return;

  const maxima = subtasks.map((subtask) => subtask.maxScore ?? Number.POSITIVE_INFINITY);
  const most = aggregation === 'min' ? Math.min(...maxima) : sum(maxima);
  if (most <= maxScore + ROUNDING_POINTS) return;
  throw new UserError(
    `${place}: the groups can score ${Number.isFinite(most) ? most : 'without bound'}, above the max_score of ${name}, which is ${maxScore}.`,
    `Lower their max_score, or set that of ${name}.`,
  );
}

function readLegacySubtask(folder: DataFolder): Scoring {
  const { grader_flags = [], accept_score = 1, reject_score = 0, on_reject = 'break' } = folder.config;
  const isCustom = folder.config.grading === 'custom';
  // The flags of a custom grader mean whatever it makes of them.
  const flags = isCustom ? [] : grader_flags;

  const mode = flags.findLast((flag): flag is keyof typeof LEGACY_AGGREGATIONS =>
    Object.hasOwn(LEGACY_AGGREGATIONS, flag),
  );
  const verdictMode = flags.findLast((flag) => VERDICT_MODES.includes(flag));
  const skipsSamples = folder.name === '' && flags.includes('ignore_sample');
  const [least, most] = readRange(folder);

  return {
    ...emptyScoring(
      folder.name || 'total',
      Number.isFinite(most) ? most : null,
      LEGACY_AGGREGATIONS[mode ?? 'sum'],
    ),
    groups: [folder.name],
    subtasks: folder.items
      .filter(isDataFolder)
      .filter((child) => listCases(child).length > 0 && !(skipsSamples && child.name === SAMPLE_GROUP))
      .map(readLegacySubtask),
    caseScore: accept_score,
    grader: {
      stopsAtRejection: on_reject === 'break',
      acceptsWhen:
        verdictMode === 'always_accept' ? 'always' : flags.includes('accept_if_any_accepted') ? 'any' : 'all',
      rejectScore: reject_score,
      takesFirstError: verdictMode === 'first_error',
      ...(Number.isFinite(least) && { minScore: least }),
      ...(isCustom && { programArgs: grader_flags }),
    },
  };
}

function readSubtask(folder: DataFolder, names: ReadonlySet<string>, isSecret: boolean): Scoring {
  const { max_score, score_aggregation, require_pass, scoring = {} } = folder.ownConfig;
  const maxScore = max_score ?? scoring.score ?? (isSecret ? 100 : 'unbounded');
  const aggregation = score_aggregation ?? scoring.aggregation ?? (isSecret ? 'sum' : 'pass-fail');
  const dependsOn = require_pass ?? scoring.require_pass ?? [];
  const place = folder.configPath === null ? `data/${folder.name}` : displayPath(folder.configPath);
  const unknown = dependsOn.find((name) => name !== SAMPLE_GROUP && !names.has(name));
  if (unknown !== undefined) {
    throw new UserError(
      `${place}: require_pass names "${unknown}", which is no group.`,
      'Name it like secret/group1.',
    );
  }
  if (aggregation === 'pass-fail' && maxScore === 'unbounded') {
    throw new UserError(`${place}: a pass-fail group has no max_score.`, 'Add one.');
  }

  const groups = folder.items.filter(isDataFolder).filter(({ configPath }) => configPath !== null);
  if (groups.length > 0 && groups.length < folder.items.length) {
    throw new UserError(`data/${folder.name} holds both groups and cases.`, 'Move each case into a group.');
  }

  const [stray] =
    groups.length > 0 ? [] : listFolders(folder).filter((one) => one !== folder && one.configPath !== null);
  if (stray !== undefined) {
    throw new UserError(
      `data/${stray.name} has settings of its own, but the folder that holds it is no group.`,
      'Move it directly into data/secret, or remove its settings.',
    );
  }
  if (!isSecret && listCases(folder).length === 0)
    throw new UserError(`The group data/${folder.name} has no cases.`, 'Add its cases, or remove it.');

  const subtask: Scoring = {
    ...emptyScoring(
      folder.name,
      maxScore === 'unbounded' ? null : maxScore,
      aggregation === 'pass-fail' ? 'all-or-nothing' : aggregation,
    ),
    dependsOn,
    groups: [folder.name],
    subtasks: groups.map((group) => readSubtask(group, names, false)),
  };
  checkGroups(place, subtask);
  return subtask;
}

export function readScoring(metadata: Metadata, root: DataFolder): Scoring | null {
  refuseUnsupported(metadata, root);
  if (!metadata.kinds.has('scoring')) return null;
  if (usesLegacyScoring(metadata, root)) {
    refuseForeignKeys(root, NEWER_SCORING_KEYS);
    return readLegacySubtask(root);
  }

  const secret = listFolders(root).find(({ name }) => name === 'secret');
  if (secret === undefined) return null;
  refuseForeignKeys(secret, LEGACY_SCORING_KEYS);
  const groups = listFolders(secret).filter(({ configPath }) => configPath !== null);
  return readSubtask(secret, new Set(groups.map(({ name }) => name)), true);
}
