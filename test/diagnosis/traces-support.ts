import { basename } from 'node:path';
import { expect } from 'vitest';
import { diagnoseTrace } from '../../diagnosis/traces/diagnose-trace.ts';
import type { DiagnosisKind } from '../../model/diagnosis.ts';
import type { Family } from '../../model/language.ts';
import type { BuildResult } from '../../model/program.ts';
import { builtOf, execute } from '../languages/harness.ts';

/** As Windows editors save a file. */
export const withWindowsMarks = (text: string) => `\uFEFF${text.replaceAll('\n', '\r\n')}`;

/** A fault's name is the program's input, and a comment `@name` marks its line. Null is for no cause. */
export type Faults = Record<string, [kind: DiagnosisKind, words: RegExp, file?: string | null] | null>;

export async function expectCauses(built: BuildResult, family: Family, file: string, faults: Faults) {
  const { program } = builtOf(built);
  for (const [name, wanted] of Object.entries(faults)) {
    const execution = await execute(built, `${name}\n`);
    const found = diagnoseTrace(program, { family }, execution);
    const context = `${name} ${JSON.stringify(execution.ending)}\n${execution.stderr.slice(-1200)}\n`;
    if (wanted === null) {
      expect.soft(found, context).toBeNull();
      continue;
    }

    const [kind, words, wantedFile = file] = wanted;
    const seen = {
      kind: found?.kind,
      words: `${found?.title}: ${found?.message}`,
      file: found?.file === undefined ? null : basename(found.file),
      sourceLine: found?.sourceLine ?? null,
    };
    expect.soft(seen, context).toEqual({
      kind,
      words: expect.stringMatching(words),
      file: wantedFile,
      sourceLine: wantedFile && expect.stringMatching(new RegExp(`@${name}\\b`)),
    });
  }
}
