import { UserError } from '../../../model/error.ts';
import { displayPath } from '../../../model/locations.ts';
import { SAMPLE_GROUP } from '../../../model/problem.ts';
import { emptyScoring, type Scoring } from '../../../model/scoring.ts';
import { unsupported } from '../../package/folder.ts';
import { type DataFolder, isFolder, listFolders } from './data.ts';
import type { Metadata } from './metadata.ts';

const LEGACY_SCORING_KEYS = ['on_reject', 'grader_flags', 'accept_score', 'reject_score', 'range'];
const LEGACY_AGGREGATIONS = { sum: 'sum', avg: 'average', min: 'min', max: 'max' } as const;
const VERDICT_MODES = ['worst_error', 'no_errors', 'first_error', 'always_accept'];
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
    if (ownConfig.grading === 'custom') throw unsupported(path, 'a custom grader');
    if (ownConfig.static_validation_score !== undefined) throw unsupported(path, 'a static validator');
    const flag = ownConfig.grader_flags?.find((word) => ACCEPTING_FLAGS.includes(word));
    if (flag !== undefined && !metadata.kinds.has('scoring'))
      throw unsupported(path, `${flag} in a pass-fail problem`);
  }
}

function readLegacySubtask(folder: DataFolder): Scoring {
  const {
    grader_flags: flags = [],
    accept_score = 1,
    reject_score = 0,
    on_reject = 'break',
    range,
  } = folder.config;

  const mode = flags.findLast((flag): flag is keyof typeof LEGACY_AGGREGATIONS =>
    Object.hasOwn(LEGACY_AGGREGATIONS, flag),
  );
  const isAlways = flags.findLast((flag) => VERDICT_MODES.includes(flag)) === 'always_accept';
  const skipsSamples = folder.name === '' && flags.includes('ignore_sample');
  const best = Number(range?.[1]);

  return {
    ...emptyScoring(
      folder.name || 'total',
      Number.isFinite(best) ? best : null,
      LEGACY_AGGREGATIONS[mode ?? 'sum'],
    ),
    groups: [folder.name],
    subtasks: folder.items
      .filter(isFolder)
      .filter(({ name, items }) => items.length > 0 && !(skipsSamples && name === SAMPLE_GROUP))
      .map(readLegacySubtask),
    caseScore: accept_score,
    grader: {
      stopsAtRejection: on_reject === 'break',
      acceptsWhen: isAlways ? 'always' : flags.includes('accept_if_any_accepted') ? 'any' : 'all',
      rejectScore: reject_score,
    },
  };
}

function readSubtask(folder: DataFolder, names: ReadonlySet<string>, isSecret: boolean): Scoring {
  const { max_score, score_aggregation, require_pass, scoring = {} } = folder.ownConfig;
  const maxScore = max_score ?? scoring.score ?? (isSecret ? 100 : 'unbounded');
  const aggregation = score_aggregation ?? scoring.aggregation ?? (isSecret ? 'sum' : 'pass-fail');
  const dependsOn = require_pass ?? scoring.require_pass ?? [];
  const place = displayPath(folder.configPath ?? folder.name);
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

  const groups = folder.items.filter(isFolder).filter(({ configPath }) => configPath !== null);
  if (groups.length > 0 && groups.length < folder.items.length) {
    throw new UserError(`data/${folder.name} holds both groups and cases.`, 'Move each case into a group.');
  }

  return {
    ...emptyScoring(
      folder.name,
      maxScore === 'unbounded' ? null : maxScore,
      aggregation === 'pass-fail' ? 'all-or-nothing' : aggregation,
    ),
    dependsOn,
    groups: [folder.name],
    subtasks: groups.map((group) => readSubtask(group, names, false)),
  };
}

export function readScoring(metadata: Metadata, root: DataFolder): Scoring | null {
  refuseUnsupported(metadata, root);
  if (!metadata.kinds.has('scoring')) return null;
  if (usesLegacyScoring(metadata, root)) return readLegacySubtask(root);
  const folders = listFolders(root);
  const secret = folders.find(({ name }) => name === 'secret');
  return secret === undefined ? null : readSubtask(secret, new Set(folders.map(({ name }) => name)), true);
}
