import { basename } from 'node:path';
import * as z from 'zod/mini';
import { UserError } from '../../../model/error.ts';
import { type Limits, MEBIBYTE, TOOL_LIMITS } from '../../../model/limits.ts';
import { displayPath } from '../../../model/locations.ts';
import type { TimeMargins } from '../../../model/problem.ts';
import { readTextFile } from '../../../model/text-file.ts';
import { parseDurationMs } from '../../../model/units.ts';
import { type PackageFolder, unsupported } from '../../package/folder.ts';
import { noticeAllowedLanguages } from '../../package/languages.ts';
import { oneOrMany, positive, readSettings, settings, text, words } from '../../yaml/settings.ts';
import { refuseUnknownKeys } from './keys.ts';

const GRADING = settings({ objective: z.enum(['min', 'max']) });
const MULTIPLIER_KEYS = { ac_to_time_limit: positive, time_limit_to_tle: positive };
const LIMIT_KEYS = {
  time_limit: positive,
  time_multiplier: positive,
  time_safety_margin: positive,
  time_multipliers: settings(MULTIPLIER_KEYS),
  time_resolution: positive,
  memory: positive,
  output: positive,
  code: positive,
  validation_time: positive,
  validation_passes: positive,
};
const PROBLEM_KEYS = {
  problem_format_version: text,
  name: z.union([text, z.record(z.string(), text)]),
  type: words,
  validation: words,
  validator_flags: words,
  languages: oneOrMany(text),
  constants: z.record(z.string(), z.union([text, z.record(z.string(), text)])),
  allow_file_writing: z.pipe(text, z.enum(['true', 'false', 'True', 'False', 'TRUE', 'FALSE'])),
  grading: GRADING,
  /** The name of `grading` in some drafts. */
  scoring: GRADING,
  limits: settings(LIMIT_KEYS),
};
const PROBLEM_FILE = settings(PROBLEM_KEYS);
type ProblemFile = z.output<typeof PROBLEM_FILE>;

const UNREAD_KEYS = `uuid version author credits source source_url license rights_owner embargo_until keywords
  verified comment`.split(/\s+/);
const UNREAD_LIMITS = ['compilation_time', 'compilation_memory', 'validation_memory', 'validation_output'];
const GRADING_KEYS = ['objective', 'show_test_data_groups'];
const KINDS = ['pass-fail', 'scoring', 'interactive', 'multi-pass', 'default', 'custom', 'score'];

export interface Metadata {
  readonly path: string;
  readonly name: string;
  readonly isLegacy: boolean;
  /** The words of `type` and of the legacy `validation`. */
  readonly kinds: ReadonlySet<string>;
  /** In an interactive or multi-pass problem the answer is only a note to the validator, and no solution gives it. */
  readonly isAnswerNote: boolean;
  readonly validatorFlags: readonly string[];
  readonly constants: Readonly<Record<string, string>>;
  readonly limits: Partial<Limits>;
  /** From 2025-09 on, the output limit counts standard error. */
  readonly limitsStderr: boolean;
  /** From 2025-09 on, it must be allowed. Before, problemtools allows it unless the package says otherwise. */
  readonly allowsFileWriting: boolean;
  readonly codeLimitBytes: number | undefined;
  readonly timeMargins: TimeMargins;
  readonly timeResolutionMs: number;
  readonly maxPasses: number;
  readonly objective: 'min' | 'max';
  readonly notices: readonly string[];
}

/** `{{name}}` and `{{name.value}}` are the same constant. */
function flattenConstants(constants: ProblemFile['constants'] = {}): Record<string, string> {
  return Object.fromEntries(
    Object.entries(constants).flatMap(([name, constant]) =>
      Object.entries(typeof constant === 'string' ? { value: constant } : constant).flatMap(
        ([variant, value]) => [
          [`${name}.${variant}`, value],
          ...(variant === 'value' ? [[name, value]] : []),
        ],
      ),
    ),
  );
}

/** DOMjudge keeps the time limit in a file of its own. */
async function readDomjudgeLimitMs(files: PackageFolder): Promise<number | undefined> {
  const [iniPath, barePath] = [files.findInAnyCase('domjudge-problem.ini'), files.find('.timelimit')];
  if (barePath !== null) return parseDurationMs(readTextFile(barePath).trim(), displayPath(barePath));
  if (iniPath === null) return undefined;

  const { parse } = await import('ini');
  const entries = Object.entries(parse(readTextFile(iniPath)));
  const ini = Object.fromEntries(entries.map(([key, value]) => [key.toLowerCase(), value]));
  const program = ['special_run', 'special_compare'].find((key) => ini[key]);
  if (program !== undefined) throw unsupported(iniPath, `${program}, a program kept on a DOMjudge server`);

  return ini.timelimit
    ? parseDurationMs(String(ini.timelimit), `${displayPath(iniPath)}: timelimit`)
    : undefined;
}

/** Only a limit in problem.yaml is bound to keep the margins. DOMjudge's own files may state any limit. */
function readTimeMargins({ limits = {} }: ProblemFile, isLegacy: boolean): TimeMargins {
  const { time_multipliers: factors = {} } = limits;
  return {
    acceptedFactor: factors.ac_to_time_limit ?? limits.time_multiplier ?? (isLegacy ? 5 : 2),
    tooSlowFactor: factors.time_limit_to_tle ?? limits.time_safety_margin ?? (isLegacy ? 2 : 1.5),
    severity: limits.time_limit === undefined ? 'warning' : 'error',
  };
}

function collectNotices(file: ProblemFile): string[] {
  const { languages = ['all'], limits = {}, grading = file.scoring ?? {} } = file;

  return [
    !languages.includes('all') && noticeAllowedLanguages(languages),
    (limits.validation_time ?? 0) * 1000 > TOOL_LIMITS.cpuMs &&
      `Validators get ${TOOL_LIMITS.cpuMs / 1000} s, not the ${limits.validation_time} s that the problem asks for.`,
    grading.objective === 'min' && 'A lower score is better in this problem.',
  ].filter((notice) => notice !== false);
}

function checkKeys(path: string, file: ProblemFile): void {
  refuseUnknownKeys(path, file, [...Object.keys(PROBLEM_KEYS), ...UNREAD_KEYS]);
  refuseUnknownKeys(path, file.limits, [...Object.keys(LIMIT_KEYS), ...UNREAD_LIMITS], 'limits.');
  refuseUnknownKeys(
    path,
    file.limits?.time_multipliers,
    Object.keys(MULTIPLIER_KEYS),
    'limits.time_multipliers.',
  );
  for (const name of ['grading', 'scoring'] as const)
    refuseUnknownKeys(path, file[name], GRADING_KEYS, `${name}.`);
}

function checkKinds(path: string, kinds: ReadonlySet<string>): void {
  if (kinds.has('submit-answer')) throw unsupported(path, 'answers to be submitted in place of a program');
  if (kinds.has('pass-fail') && kinds.has('scoring'))
    throw new UserError(`${displayPath(path)}: the type is both pass-fail and scoring.`, 'Keep one of them.');

  const unknown = [...kinds].find((kind) => !KINDS.includes(kind));
  if (unknown !== undefined) {
    throw new UserError(
      `${displayPath(path)}: "${unknown}" is not a type or a validation.`,
      `Use ${KINDS.join(', ')}.`,
    );
  }
}

export async function readMetadata(files: PackageFolder): Promise<Metadata> {
  const foundPath = files.findInAnyCase('problem.yaml', 'problem.yml');
  const path = foundPath ?? files.path;
  const file: ProblemFile = foundPath === null ? {} : readSettings(foundPath, PROBLEM_FILE);
  const { problem_format_version: version = 'legacy', name, limits = {} } = file;
  if (!/^(legacy(-icpc)?|draft|(2023-07|2025-09)(-draft)?)$/.test(version)) {
    throw unsupported(path, `version ${version} of the format`);
  }

  const isLegacy = version.startsWith('legacy');
  const isNewest = version.startsWith('2025-09');
  const kinds = new Set([...(file.type ?? []), ...(file.validation ?? [])]);
  checkKinds(path, kinds);
  checkKeys(path, file);

  const cpuMs =
    limits.time_limit === undefined
      ? await readDomjudgeLimitMs(files)
      : Math.ceil(limits.time_limit * 1000 - 1e-6);

  return {
    path,
    name: (typeof name === 'object' ? (name.en ?? Object.values(name)[0]) : name) || basename(files.path),
    isLegacy,
    kinds,
    isAnswerNote: kinds.has('interactive') || kinds.has('multi-pass'),
    validatorFlags: file.validator_flags ?? [],
    constants: flattenConstants(file.constants),
    limits: {
      ...(cpuMs && { cpuMs }),
      ...(limits.memory && { memoryBytes: Math.round(limits.memory * MEBIBYTE) }),
      ...(limits.output && { outputBytes: Math.round(limits.output * MEBIBYTE) }),
    },
    limitsStderr: isNewest,
    allowsFileWriting: (file.allow_file_writing?.toLowerCase() ?? String(!isNewest)) === 'true',
    codeLimitBytes: limits.code && limits.code * 1024,
    timeMargins: readTimeMargins(file, isLegacy),
    timeResolutionMs: Math.max(1, Math.round((limits.time_resolution ?? 1) * 1000)),
    maxPasses: kinds.has('multi-pass') ? (limits.validation_passes ?? 2) : 1,
    objective: (file.grading ?? file.scoring)?.objective ?? 'max',
    notices: collectNotices(file),
  };
}
