import { join } from 'node:path';
import * as z from 'zod/mini';
import { withConstants } from '../../../model/constants.ts';
import { readTextFile } from '../../../model/text-file.ts';
import type { FolderEntry, PackageFolder } from '../../package/folder.ts';
import { number, oneOrMany, readSettings, settings, text, words } from '../../yaml/settings.ts';
import type { Metadata } from './metadata.ts';

const validatorArgs = z.union([words, z.record(z.string(), words)]);
const maxScore = z.union([z.literal('unbounded'), number], 'a number or "unbounded"');
const aggregation = z.enum(['pass-fail', 'sum', 'min']);

/** The keys of test_group.yaml, testdata.yaml and a case's own file together, since real packages mix them. */
const CONFIG = settings({
  args: words,
  input_validator_args: validatorArgs,
  input_validator_flags: validatorArgs,
  output_validator_args: words,
  output_validator_flags: validatorArgs,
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
  scoring: settings({ score: maxScore, aggregation, require_pass: oneOrMany(text) }),
});
export type DataConfig = z.output<typeof CONFIG>;

export interface DataCase {
  /** Its path under data/, without the extension. */
  readonly name: string;
  readonly inputPath: string;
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
const ALLOWED_NAME = /^\w[\w.-]*$/;

export function isFolder(item: DataCase | DataFolder): item is DataFolder {
  return 'items' in item;
}

export function listFolders(folder: DataFolder): DataFolder[] {
  return [folder, ...folder.items.filter(isFolder).flatMap(listFolders)];
}

export function listCases(folder: DataFolder): DataCase[] {
  return folder.items.flatMap((item) => (isFolder(item) ? listCases(item) : [item]));
}

interface Walk {
  readonly files: PackageFolder;
  readonly metadata: Metadata;
  readonly skippedNames: string[];
}

function readConfig({ metadata: { constants } }: Walk, path: string): DataConfig {
  return readSettings(
    path,
    CONFIG,
    new TextDecoder().decode(withConstants(Buffer.from(readTextFile(path)), constants)),
  );
}

function readFolder(walk: Walk, name: string, inherited: DataConfig): DataFolder {
  const prefix = name === '' ? '' : `${name}/`;
  const entries = walk.files.list(join('data', name));
  const byName = new Map(
    entries.map((entry) => [entry.name.replace(/\.\w+$/, (end) => end.toLowerCase()), entry]),
  );
  const configPath = CONFIG_NAMES.flatMap((configName) => byName.get(configName)?.path ?? [])[0] ?? null;
  const ownConfig = configPath === null ? {} : readConfig(walk, configPath);
  const config = configPath === null ? inherited : { ...inherited, ...ownConfig };

  const readItem = (entry: FolderEntry, stem: string): DataCase | DataFolder => {
    if (entry.isFolder) return readFolder(walk, prefix + stem, config);

    const [ownFile, filesFolder] = walk.metadata.isLegacy
      ? []
      : [byName.get(`${stem}.yaml`), byName.get(`${stem}.files`)];

    return {
      name: prefix + stem,
      inputPath: entry.path,
      answerPath: byName.get(`${stem}.ans`)?.path ?? null,
      filesFolder: filesFolder?.isFolder ? filesFolder : null,
      config: ownFile === undefined ? config : { ...config, ...readConfig(walk, ownFile.path) },
    };
  };

  const items = entries
    .filter((entry) => isItem(walk, prefix, entry))
    .map((entry) => ({ entry, stem: entry.isFolder ? entry.name : entry.name.slice(0, -'.in'.length) }))
    .sort((left, right) => (left.stem < right.stem ? -1 : Number(left.stem > right.stem)))
    .map(({ entry, stem }) => readItem(entry, stem));

  return { name, configPath, ownConfig, config, items };
}

function isItem({ metadata, skippedNames }: Walk, prefix: string, entry: FolderEntry): boolean {
  if (entry.isFolder ? entry.name.endsWith('.files') : !/\.in$/i.test(entry.name)) return false;
  const isUsed =
    prefix === ''
      ? entry.isFolder && CASE_FOLDERS.includes(entry.name)
      : metadata.isLegacy || ALLOWED_NAME.test(entry.name);
  if (!isUsed) skippedNames.push(`data/${prefix}${entry.name}`);
  return isUsed;
}

/**
 * Reads data/. `skippedNames` are the entries that look like cases but that the format does not judge
 * solutions on.
 */
export function readData(
  files: PackageFolder,
  metadata: Metadata,
): { root: DataFolder; skippedNames: string[] } {
  const skippedNames: string[] = [];
  return { root: readFolder({ files, metadata, skippedNames }, '', {}), skippedNames };
}
