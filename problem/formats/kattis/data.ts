import { join } from 'node:path';
import * as z from 'zod/mini';
import { withConstants } from '../../../model/constants.ts';
import { UserError } from '../../../model/error.ts';
import { displayPath } from '../../../model/locations.ts';
import { readTextFile } from '../../../model/text-file.ts';
import type { FolderEntry, PackageFolder } from '../../package/folder.ts';
import { number, oneOrMany, readSettings, settings, text, words } from '../../yaml/settings.ts';
import type { CaseRule, ListedConfig, ListedFolder } from './generators/listing.ts';
import { refuseUnknownKeys } from './keys.ts';
import type { Metadata } from './metadata.ts';
import { TEST_KINDS } from './test-kinds.ts';

const validatorArgs = z.union([words, z.record(z.string(), words)]);
const maxScore = z.union(
  [z.literal('unbounded'), number.check(z.refine((score) => score >= 0, 'a number from 0 up'))],
  'a number or "unbounded"',
);
const aggregation = z.enum(['pass-fail', 'sum', 'min']);

/** Both versions' keys are read together, since real packages mix them. */
const CASE_KEYS = {
  args: words,
  input_validator_args: validatorArgs,
  input_validator_flags: validatorArgs,
  output_validator_args: words,
  output_validator_flags: validatorArgs,
};
const DRAFT_SCORING_KEYS = { score: maxScore, aggregation, require_pass: oneOrMany(text) };
const FOLDER_KEYS = {
  ...CASE_KEYS,
  on_reject: z.enum(['break', 'continue']),
  grading: z.enum(['default', 'custom']),
  grader_flags: words,
  accept_score: number,
  reject_score: number,
  range: words,
  max_score: maxScore,
  score_aggregation: aggregation,
  require_pass: oneOrMany(text),
  static_validation_score: text,
  /** Drafts of the format kept `max_score`, `score_aggregation` and `require_pass` in this map. */
  scoring: settings(DRAFT_SCORING_KEYS),
};
const UNREAD_KEYS = `hint description full_feedback input_visualizer_args output_visualizer_args
  static_validator_args answer_validator_args`.split(/\s+/);
const CONFIG = settings(FOLDER_KEYS);
export type DataConfig = z.output<typeof CONFIG>;

export interface DataCase {
  /** Its path under data/, without the extension. */
  readonly name: string;
  /** How generators.yaml makes it. The stored files are then only copies. */
  readonly rule?: CaseRule;
  /** Null only for a case with a `rule`. */
  readonly inputPath: string | null;
  readonly answerPath: string | null;
  readonly filesFolder: FolderEntry | null;
  /** The same object as its folder's `config`, unless the case has a YAML file of its own. */
  readonly config: DataConfig;
}

export interface DataFolder {
  /** Its path under data/. */
  readonly name: string;
  readonly configPath: string | null;
  readonly ownConfig: DataConfig;
  /** `ownConfig` on top of the settings of the folders above. */
  readonly config: DataConfig;
  readonly items: readonly (DataCase | DataFolder)[];
}

export const CASE_FOLDERS: readonly string[] = ['sample', 'secret'];
const CONFIG_NAMES = ['test_group.yaml', 'testdata.yaml'];
const CONFIG_SPELLING = /^(test_group|testdata)\.ya?ml$/i;
const ALLOWED_NAME = /^\w[\w.-]*$/;

export function isDataFolder(item: DataCase | DataFolder): item is DataFolder {
  return 'items' in item;
}

export function listFolders(folder: DataFolder): DataFolder[] {
  return [folder, ...folder.items.filter(isDataFolder).flatMap(listFolders)];
}

export function listCases(folder: DataFolder): DataCase[] {
  return folder.items.flatMap((item) => (isDataFolder(item) ? listCases(item) : [item]));
}

interface Walk {
  readonly files: PackageFolder;
  readonly metadata: Metadata;
  readonly skippedNames: string[];
}

/** What generators.yaml lists wins over the stored file. Null if there is neither. */
function readConfig(
  { metadata: { constants } }: Walk,
  listed: ListedConfig | undefined,
  stored: FolderEntry | undefined,
  keys: object,
): DataConfig | null {
  const path = listed?.place ?? stored?.path;
  if (path === undefined) return null;

  const config = readSettings(
    path,
    CONFIG,
    new TextDecoder().decode(withConstants(Buffer.from(listed?.text ?? readTextFile(path)), constants)),
  );
  refuseUnknownKeys(path, config, [...Object.keys(keys), ...UNREAD_KEYS]);
  refuseUnknownKeys(path, config.scoring, Object.keys(DRAFT_SCORING_KEYS), 'scoring.');
  return config;
}

/** Such an answer is the trace of a lost case, without which a wrong solution could pass. */
function refuseLoneAnswer(
  { metadata }: Walk,
  byName: ReadonlyMap<string, FolderEntry>,
  listed?: ListedFolder,
): void {
  const lone = [...byName].find(
    ([name]) =>
      name.endsWith('.ans') &&
      (metadata.isLegacy || ALLOWED_NAME.test(name)) &&
      !byName.has(name.replace(/ans$/, 'in')) &&
      !listed?.cases.has(name.slice(0, -'.ans'.length)),
  );
  if (lone === undefined) return;
  throw new UserError(
    `${displayPath(lone[1].path)} has no .in file beside it.`,
    'Add the input, or remove the answer.',
  );
}

function readFolder(walk: Walk, name: string, inherited: DataConfig, listed?: ListedFolder): DataFolder {
  const prefix = name === '' ? '' : `${name}/`;
  const entries = walk.files.list(join('data', name));
  const byName = new Map(
    entries.map((entry) => [entry.name.replace(/\.\w+$/, (end) => end.toLowerCase()), entry]),
  );
  if (name.startsWith('secret')) refuseLoneAnswer(walk, byName, listed);

  // Where a folder has both files, the one that the package's version names is read.
  const configNames = walk.metadata.isLegacy ? CONFIG_NAMES.toReversed() : CONFIG_NAMES;
  const [configFile] = [
    ...configNames.flatMap((configName) => byName.get(configName) ?? []),
    ...entries.filter((entry) => CONFIG_SPELLING.test(entry.name)),
  ];
  const configPath = listed?.config?.place ?? configFile?.path ?? null;
  const ownConfig = readConfig(walk, listed?.config, configFile, FOLDER_KEYS) ?? {};
  const config = configPath === null ? inherited : { ...inherited, ...ownConfig };

  const readCase = (stem: string, inputPath: string | null): DataCase => {
    const [ownFile, filesFolder] = walk.metadata.isLegacy
      ? []
      : [byName.get(`${stem}.yaml`) ?? byName.get(`${stem}.yml`), byName.get(`${stem}.files`)];
    const rule = listed?.cases.get(stem) ?? undefined;
    const caseConfig = readConfig(walk, rule?.config, ownFile, CASE_KEYS);

    return {
      name: prefix + stem,
      rule,
      inputPath,
      answerPath: byName.get(`${stem}.ans`)?.path ?? null,
      filesFolder: filesFolder?.isFolder ? filesFolder : null,
      config: caseConfig === null ? config : { ...config, ...caseConfig },
    };
  };

  const stored = entries
    .filter((entry) => isItem(walk, prefix, entry))
    .map(({ name: own, path, isFolder }) => ({
      stem: isFolder ? own : own.slice(0, -'.in'.length),
      path,
      isFolder,
    }));
  const unstoredFolders = [...(listed?.folders.keys() ?? [])].filter(
    (stem) =>
      !entries.some((entry) => entry.isFolder && entry.name === stem) &&
      (name !== '' || CASE_FOLDERS.includes(stem)),
  );
  const unstoredCases = [...(listed?.cases ?? [])].filter(
    ([stem, rule]) => rule !== null && !byName.has(`${stem}.in`),
  );

  const items = [
    ...stored,
    ...unstoredFolders.map((stem) => ({ stem, path: null, isFolder: true })),
    ...unstoredCases.map(([stem]) => ({ stem, path: null, isFolder: false })),
  ]
    .sort((left, right) => (left.stem < right.stem ? -1 : Number(left.stem > right.stem)))
    .map(({ stem, path, isFolder }) =>
      isFolder ? readFolder(walk, prefix + stem, config, listed?.folders.get(stem)) : readCase(stem, path),
    );

  return { name, configPath, ownConfig, config, items };
}

function isItem({ metadata, skippedNames }: Walk, prefix: string, entry: FolderEntry): boolean {
  if (entry.isFolder ? entry.name.endsWith('.files') : !/\.in$/i.test(entry.name)) return false;
  const isUsed =
    prefix === ''
      ? entry.isFolder && CASE_FOLDERS.includes(entry.name)
      : metadata.isLegacy || ALLOWED_NAME.test(entry.name);
  if (!isUsed && !TEST_KINDS.has(prefix + entry.name)) skippedNames.push(`data/${prefix}${entry.name}`);
  return isUsed;
}

/**
 * Reads data/. `skippedNames` are the entries that look like cases but that the format does not judge
 * solutions on.
 */
export function readData(
  files: PackageFolder,
  metadata: Metadata,
  listed?: ListedFolder,
): { root: DataFolder; skippedNames: string[] } {
  const skippedNames: string[] = [];
  return { root: readFolder({ files, metadata, skippedNames }, '', {}, listed), skippedNames };
}

/** Reads a folder of data/ whose cases no solution is judged on. */
export function readSideFolder(
  files: PackageFolder,
  metadata: Metadata,
  name: string,
  inherited: DataConfig,
  listed?: ListedFolder,
): DataFolder {
  return readFolder({ files, metadata, skippedNames: [] }, name, inherited, listed);
}
