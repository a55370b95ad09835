import { type Content, textContent } from '../../../model/content.ts';
import { UserError } from '../../../model/error.ts';
import { displayPath } from '../../../model/locations.ts';
import {
  type CaseSettings,
  type Judging,
  PLAIN_JUDGING,
  type TestCase,
  type Validator,
} from '../../../model/problem.ts';
import { fileContent, type PackageFolder } from '../../package/folder.ts';
import { CASE_FOLDERS, type DataCase, type DataConfig, type DataFolder, isDataFolder } from './data.ts';
import type { ListedFolder } from './generators/listing.ts';
import type { RuleOrigins } from './generators/origins.ts';
import type { Metadata } from './metadata.ts';
import { readFolderFiles, type Validators } from './programs.ts';
import { usesLegacyScoring } from './scoring.ts';

const VALID_EXIT_CODE = 42;

export interface KattisPackage {
  readonly files: PackageFolder;
  readonly metadata: Metadata;
  readonly validators: Validators;
  readonly root: DataFolder;
  /** What generators.yaml puts in data/. */
  readonly listed?: ListedFolder;
  readonly ruleOrigins: RuleOrigins;
}

/**
 * Picks one input validator's arguments. A package may give a list for all validators, a map from each
 * validator's name to its list, or `{ name, flags }` for a single validator.
 */
function argsFor(name: string, args: DataConfig['input_validator_args'] = []): string[] {
  if (Array.isArray(args)) return args;
  const isFor = (key: string): boolean => key === name || key.startsWith(`${name}.`);
  if (args.name?.some(isFor)) return args.flags ?? [];
  return Object.entries(args).find(([key]) => isFor(key))?.[1] ?? [];
}

export function readJudging({ metadata, validators }: KattisPackage, config: DataConfig): Judging {
  const given = config.output_validator_args ?? config.output_validator_flags ?? [];
  const [chosenName] = Array.isArray(given) ? [] : (given.name ?? []);
  const chosen = validators.outputs.filter(({ name }) => name === chosenName);
  if (chosenName !== undefined && chosen.length === 0 && validators.outputs.length > 0) {
    throw new UserError(
      `output_validator_flags names the validator "${chosenName}", which the package does not have.`,
      `Name one of ${validators.outputs.map(({ name }) => name).join(', ')}.`,
    );
  }

  const args = [...metadata.validatorFlags, ...(Array.isArray(given) ? given : (given.flags ?? []))];

  const programs = (chosen.length > 0 ? chosen : validators.outputs).map(({ source }) => ({
    source,
    protocol: 'kattis' as const,
  }));

  const isInteractive = metadata.kinds.has('interactive');

  return {
    ...PLAIN_JUDGING,
    comparison: { rules: 'kattis', args: programs.length === 0 ? args : [] },
    checkers: isInteractive ? [] : programs,
    interactor: isInteractive ? (programs[0] ?? null) : null,
    args: programs.length === 0 ? [] : args,
    maxPasses: metadata.maxPasses,
  };
}

export function configureValidators({ validators }: KattisPackage, config: DataConfig): Validator[] {
  return validators.inputs.map(({ name, source, files }) => ({
    source,
    ...(files && { files }),
    args: [
      ...argsFor(name, config.input_validator_args ?? config.input_validator_flags),
      ...(config.args ?? []),
    ],
    validExitCodes: [VALID_EXIT_CODE],
  }));
}

function listValidatorArgs(kattis: KattisPackage, config: DataConfig): (readonly string[])[] {
  return configureValidators(kattis, config).map(({ args }) => args);
}

/**
 * Sets only what differs from `usual`, because a case's own setting would override a flag on the command
 * line.
 */
function readCaseSettings(
  kattis: KattisPackage,
  config: DataConfig,
  usual: DataConfig,
): CaseSettings | undefined {
  const differs = (read: (kattis: KattisPackage, config: DataConfig) => unknown): boolean =>
    JSON.stringify(read(kattis, config)) !== JSON.stringify(read(kattis, usual));
  const { comparison, args, checkers } = readJudging(kattis, config);
  const settings = {
    ...(differs(readJudging) && { judging: { comparison, args, checkers } }),
    ...(differs(listValidatorArgs) && { validators: configureValidators(kattis, config) }),
    ...(config.args?.length && { solutionArgs: config.args }),
  };

  return Object.keys(settings).length > 0 ? settings : undefined;
}

function findAnswer({ metadata }: KattisPackage, inputPath: string, answerPath: string | null): Content {
  if (answerPath !== null) return fileContent(answerPath);
  // Other tools let a package leave a note out.
  if (metadata.isAnswerNote) return textContent('');
  throw new UserError(
    `${displayPath(inputPath)} has no .ans file beside it.`,
    'Add the answer, or remove the input.',
  );
}

/** `findStoredAnswer` is asked only for a case that generators.yaml does not list. */
export function readOrigin(
  { ruleOrigins }: KattisPackage,
  { name, rule, inputPath, answerPath }: DataCase,
  findStoredAnswer: (inputPath: string) => Content | null,
): Pick<TestCase, 'origin' | 'copies'> {
  if (rule !== undefined)
    return {
      origin: ruleOrigins.find(rule),
      ...(inputPath !== null && { copies: { inputPath, answerPath } }),
    };

  if (inputPath === null) throw new Error(`${name} is neither stored nor listed.`);
  return { origin: { kind: 'stored', input: fileContent(inputPath), answer: findStoredAnswer(inputPath) } };
}

function withFiles(
  kattis: KattisPackage,
  { filesFolder, config }: DataCase,
  settings?: CaseSettings,
): CaseSettings | undefined {
  if (filesFolder === null) return settings;

  const files = readFolderFiles(kattis.files, filesFolder);

  return {
    ...settings,
    files,
    validators: configureValidators(kattis, config).map((validator) => ({
      ...validator,
      files: { ...validator.files, ...files },
    })),
  };
}

/** `usual` is the configuration that the problem as a whole is judged by. */
export function readCases(kattis: KattisPackage, usual: DataConfig): TestCase[] {
  const isEachFolderGroup = usesLegacyScoring(kattis.metadata, kattis.root);
  const settingsByConfig = new Map<DataConfig, CaseSettings | undefined>();
  const readCase = (item: DataCase, group: string): TestCase => {
    if (!settingsByConfig.has(item.config))
      settingsByConfig.set(item.config, readCaseSettings(kattis, item.config, usual));
    const settings = withFiles(kattis, item, settingsByConfig.get(item.config));
    const source = readOrigin(kattis, item, (inputPath) => findAnswer(kattis, inputPath, item.answerPath));

    return { name: item.name, group, ...source, ...(settings && { settings }) };
  };

  const casesBelow = (folder: DataFolder, parentGroup: string): TestCase[] => {
    const isGroup = isEachFolderGroup || folder.configPath !== null || CASE_FOLDERS.includes(folder.name);
    const group = isGroup ? folder.name : parentGroup;
    return folder.items.flatMap((item) =>
      isDataFolder(item) ? casesBelow(item, group) : [readCase(item, group)],
    );
  };

  return casesBelow(kattis.root, '');
}
