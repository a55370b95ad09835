import { accessSync, constants, mkdirSync, realpathSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, resolve } from 'node:path';
import { readContentHead } from '../model/content.ts';
import { describeError, errorCode, UserError } from '../model/error.ts';
import { isSameFile, renameWhenFree } from '../model/file-system.ts';
import { REPORT_FILE_OPTIONS, type ReportPaths } from '../model/options.ts';
import type { Report } from '../model/report.ts';
import { OPENING_BYTES, REPORT_OPENINGS } from '../model/report-openings.ts';
import { renderJson } from './json.ts';

interface FileFormat {
  readonly extension: RegExp;
  readonly render: (report: Report) => Promise<string>;
}

const FORMATS: Readonly<Record<keyof ReportPaths, FileFormat>> = {
  jsonFile: {
    extension: /\.json$/i,
    render: async (report: Report): Promise<string> => renderJson(report),
  },
  junit: {
    extension: /\.xml$/i,
    render: async (report: Report): Promise<string> => (await import('./junit.ts')).renderJunit(report),
  },
  html: {
    extension: /\.html?$/i,
    render: async (report: Report): Promise<string> => (await import('./html/page.ts')).renderHtml(report),
  },
  csv: {
    extension: /\.csv$/i,
    render: async (report: Report): Promise<string> => (await import('./csv.ts')).renderCsv(report),
  },
};

function listRequestedFiles(paths: ReportPaths): { name: keyof ReportPaths; flag: string; path: string }[] {
  return (Object.keys(FORMATS) as (keyof ReportPaths)[]).flatMap((name) => {
    const path = paths[name];
    const [flag = name] = REPORT_FILE_OPTIONS[name].flags;
    return path === undefined ? [] : [{ name, flag, path }];
  });
}

/**
 * Decided by what the file holds, since a run that stops early never learns which files are the problem's, and
 * a program may open any file of its own.
 */
function isReplaceable(path: string, name: keyof ReportPaths): boolean {
  const head = readContentHead({ kind: 'file', path }, OPENING_BYTES);
  if (head.length > 0) return REPORT_OPENINGS[name].test(new TextDecoder().decode(head));

  // An empty file may be an answer or a module, unless mktemp or a shell's > made it for the report.
  return (
    FORMATS[name].extension.test(path) ||
    dirname(resolve(path)) === resolve(tmpdir()) ||
    /^\/(dev|proc)\//.test(path)
  );
}

/** For a command that reads reports, which are the only files that a report could replace. */
export function refuseReplacing(paths: ReportPaths, readPaths: readonly string[]): void {
  for (const { flag, path } of listRequestedFiles(paths)) {
    if (readPaths.some((readPath) => isSameFile(readPath, path)))
      throw new UserError(`${flag} ${path}: this is one of the reports to read.`, 'Name another file.');
  }
}

/** Finds a path that cannot or must not be written, before the run and not after it. */
export function prepareReportFiles(paths: ReportPaths): void {
  const flagsByPath = new Map<string, string>();
  for (const { name, flag, path } of listRequestedFiles(paths)) {
    if (path === '') throw new UserError(`${flag} got an empty name.`, 'Name a file.');
    const stats = statSync(path, { throwIfNoEntry: false });
    if (stats?.isDirectory()) throw new UserError(`${flag} ${path}: this is a folder.`, 'Name a file.');
    if (stats !== undefined && !stats.isFile()) continue;
    const rival = flagsByPath.get(resolve(path));
    if (rival) throw new UserError(`${rival} and ${flag} both name ${path}.`, 'Give each its own file.');
    flagsByPath.set(resolve(path), flag);
    if (stats !== undefined && !isReplaceable(path, name)) {
      throw new UserError(
        `${flag} ${path}: this file exists and is not a report of this format.`,
        'Name another file, or remove this one.',
      );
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
    renameWhenFree(draft, target);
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
  for (const { name, path } of listRequestedFiles(paths)) {
    // A failed run must not replace its baseline, or the next run would accept the same failures. A shard's
    // report would be no baseline at all.
    const isShard = 'shard' in report && report.shard !== undefined;
    if ((!report.ok || isShard) && paths.baseline !== undefined && isSameFile(paths.baseline, path)) continue;
    try {
      writeAtomically(path, await FORMATS[name].render(report));
    } catch (error) {
      faults.push(describeWriteError(path, error));
    }
  }
  return faults;
}
