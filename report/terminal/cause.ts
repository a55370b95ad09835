import type { Diagnosed } from '../../model/diagnosis.ts';
import type { CaseResult } from '../../model/result.ts';
import { describeCause, wordCause } from '../cause.ts';
import { printableName } from '../summary.ts';
import { INDENT, paint } from './style.ts';

export function causeLines(failure: Diagnosed): string[] {
  const words = wordCause(failure);
  if (words === null) return [];

  const { label, sentence, quote } = words;
  if (failure.diagnosis === undefined) return [INDENT + paint.dim(`${label}: ${sentence}`)];
  return [
    `${INDENT}${paint.bold.yellow(`${label}:`)} ${sentence}`,
    ...(quote === null ? [] : [`${INDENT} ${quote}`]),
  ];
}

/** For causes that come after their verdicts have been printed. */
export interface CauseLister {
  notePrinted(result: CaseResult, lines: readonly string[]): void;
  /** Empty where this cause has been shown. The name is null for a counterexample. */
  list(caseName: string | null, failure: Diagnosed): string[];
  /** Sets apart other lines that explain a case. */
  frame(caseName: string | null, lines: readonly string[]): string[];
}

export function createCauseLister(): CauseLister {
  const shownByCase = new Map<string | null, string>();
  let lastCase: string | null = null;

  function frame(caseName: string | null, lines: readonly string[]): string[] {
    // Other cases may have been listed since the verdict, and then the cause must say whose it is.
    const heading =
      caseName === null || caseName === lastCase ? [] : [`For case ${printableName(caseName)}:`];
    lastCase = caseName;
    return ['', ...heading, ...lines, ''];
  }

  return {
    notePrinted(result: CaseResult, lines: readonly string[]): void {
      if (lines.length === 0) return;
      lastCase = result.name;
      if (result.diagnosis || result.undiagnosed) shownByCase.set(result.name, describeCause(result));
    },
    list(caseName: string | null, failure: Diagnosed): string[] {
      const text = describeCause(failure);
      if (text === '' || text === shownByCase.get(caseName)) return [];
      shownByCase.set(caseName, text);
      return frame(caseName, causeLines(failure));
    },
    frame,
  };
}
