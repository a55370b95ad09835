import type { ReportPaths } from './options.ts';

export const OPENING_BYTES = 1024;

/** Each matches the start of every report of its format, and of no file of a problem or a solution. */
export const REPORT_OPENINGS: Readonly<Record<keyof ReportPaths, RegExp>> = {
  jsonFile:
    /^\s*\{\s*"schema"\s*:\s*\d+\s*,[\s\S]*("ok"\s*:\s*(true|false)|"job"\s*:\s*"(test|stress|verify|mutate)")/,
  junit: /^<\?xml[^>]*>\s*<testsuites\b/,
  html: /^<!doctype html>[\s\S]*"Content-Security-Policy" content="default-src 'none'; img-src data:/,
  // A run that stopped has only the column `error`. Its sentence tells it from a list of words.
  csv: /^(solution,verdict,(score,max_score|runs,seed),|folder,problem,result,|file,line,mistake,from,to,|error\r\n.*[ ."])/,
};
