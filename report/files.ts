import {
  accessSync,
  constants,
  mkdirSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { dirname, resolve } from 'node:path';
import { readContentHead } from '../model/content.ts';
import { describeError, errorCode, UserError } from '../model/error.ts';
import { REPORT_FILE_OPTIONS, type ReportPaths } from '../model/options.ts';
import type { Report } from '../model/report.ts';
import { renderJson } from './json.ts';

interface FileFormat {
  readonly extension: RegExp;
  /** How every report of this format starts. */
  readonly opening: string;
  readonly render: (report: Report) => Promise<string>;
}

const FORMATS: Readonly<Record<keyof ReportPaths, FileFormat>> = {
  jsonFile: {
    extension: /\.json$/i,
    opening: '{"schema"',
    render: async (report: Report): Promise<string> => renderJson(report),
  },
  junit: {
    extension: /\.xml$/i,
    opening: '<?xml',
    render: async (report: Report): Promise<string> => (await import('./junit.ts')).renderJunit(report),
  },
  html: {
    extension: /\.html?$/i,
    opening: '<!doctype html>',
    render: async (report: Report): Promise<string> => (await import('./html/page.ts')).renderHtml(report),
  },
  csv: {
    extension: /\.csv$/i,
    opening: 'solution,verdict,',
    render: async (report: Report): Promise<string> => (await import('./csv.ts')).renderCsv(report),
  },
};

function listRequestedFiles(paths: ReportPaths): { format: FileFormat; flag: string; path: string }[] {
  return (Object.keys(FORMATS) as (keyof ReportPaths)[]).flatMap((name) => {
    const path = paths[name];
    const [flag = name] = REPORT_FILE_OPTIONS[name].flags;
    return path === undefined ? [] : [{ format: FORMATS[name], flag, path }];
  });
}

/** Finds a path that cannot or must not be written, before the run and not after it. */
export function prepareReportFiles(paths: ReportPaths): void {
  const flagsByPath = new Map<string, string>();
  for (const { format, flag, path } of listRequestedFiles(paths)) {
    const { extension, opening } = format;
    if (path === '') throw new UserError(`${flag} got an empty name.`, 'Name a file.');
    const stats = statSync(path, { throwIfNoEntry: false });
    if (stats?.isDirectory()) throw new UserError(`${flag} ${path}: this is a folder.`, 'Name a file.');
    if (stats !== undefined && !stats.isFile()) continue;
    const rival = flagsByPath.get(resolve(path));
    if (rival) throw new UserError(`${rival} and ${flag} both name ${path}.`, 'Give each its own file.');
    flagsByPath.set(resolve(path), flag);
    // `judgekit test --html sol.py` must not replace the solution.
    if (stats?.size && !extension.test(path)) {
      const head = new TextDecoder().decode(readContentHead({ kind: 'file', path }, 64));
      if (!head.startsWith(opening)) {
        throw new UserError(`${flag} ${path}: this file exists and is not a report.`, 'Name another file.');
      }
    }
    mkdirSync(dirname(path), { recursive: true });
    accessSync(dirname(path), constants.W_OK);
  }
}

// write-file-atomic ignores a short write on a full disk, and would rename over a device such as /dev/stdout.
function writeAtomically(path: string, text: string): void {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (stats !== undefined && !stats.isFile()) {
    writeFileSync(path, text);
    return;
  }

  const target = stats === undefined ? path : realpathSync(path);
  const draft = `${target}.${process.pid}.tmp`;
  try {
    writeFileSync(draft, text, { flag: 'wx', mode: stats?.mode });
    renameSync(draft, target);
  } finally {
    rmSync(draft, { force: true });
  }
}

/** The message for a failed write, naming `path` even where the system call did not. */
export function describeWriteError(path: string, error: unknown): string {
  return describeError(error instanceof Error && errorCode(error) ? Object.assign(error, { path }) : error);
}

/** Writes every file that it can, and returns a message for each that it could not. */
export async function writeReportFiles(
  paths: ReportPaths & { readonly baseline?: string },
  report: Report,
): Promise<string[]> {
  const faults: string[] = [];
  for (const { format, path } of listRequestedFiles(paths)) {
    // A failed run must not replace its baseline, or the next run would accept the same failures.
    if (!report.ok && paths.baseline !== undefined && resolve(paths.baseline) === resolve(path)) continue;
    try {
      writeAtomically(path, await format.render(report));
    } catch (error) {
      faults.push(describeWriteError(path, error));
    }
  }
  return faults;
}
