import { join } from 'node:path';
import { hashParts } from '../cache/hash.ts';
import type { Slot } from '../execution/launcher.ts';
import type { JudgeContext } from '../judge/context.ts';
import { type Content, readContentHead, textContent } from '../model/content.ts';
import { UserError } from '../model/error.ts';
import { displayPath } from '../model/locations.ts';
import type { CaseData, TestCase } from '../model/problem.ts';
import { isUtf16, isWindowsText, toUnixText } from './line-endings.ts';

const LARGEST_READ_BYTES = 64 * 1024;

/** What each large file turned out to need, so that many solutions scan it once. */
const cleanedFiles = new WeakMap<JudgeContext, Map<string, Content>>();

/** Under these rules the bytes themselves are the data. */
function keepsBytes({ problem }: JudgeContext): boolean {
  const { comparison } = problem.judging;
  return problem.format === 'kattis' || (comparison.rules === 'judgekit' && comparison.mode === 'exact');
}

/** Why a case's file cannot be used; null if it can. `head` is its start, where that is at hand. */
export function encodingFault(
  context: JudgeContext,
  content: Content,
  head: Content = content,
): string | null {
  if (content.kind !== 'file' || keepsBytes(context) || !isUtf16(head)) return null;
  return `${displayPath(content.path)} is saved as UTF-16, as PowerShell's > does. Save it as UTF-8.`;
}

function requireUtf8(context: JudgeContext, content: Content, head?: Content): void {
  const fault = encodingFault(context, content, head);
  if (fault !== null) throw new UserError(fault);
}

/** A text saved with CRLF or a BOM, as if it had been saved without. */
export function cleanText(context: JudgeContext, content: Content): Content {
  if (keepsBytes(context)) return content;
  const bytes = content.kind === 'bytes' ? content.bytes : readContentHead(content, LARGEST_READ_BYTES + 1);
  if (content.kind === 'bytes' || bytes.length <= LARGEST_READ_BYTES) {
    const read: Content = { kind: 'bytes', bytes };
    requireUtf8(context, content, read);
    return isWindowsText(read) ? toUnixText(read, '') : read;
  }
  requireUtf8(context, content);
  const known = cleanedFiles.get(context) ?? new Map<string, Content>();
  cleanedFiles.set(context, known);
  const cleaned =
    known.get(content.path) ??
    (isWindowsText(content)
      ? toUnixText(content, join(context.workFolder, `text-${hashParts(content.path)}`))
      : content);
  known.set(content.path, cleaned);
  return cleaned;
}

/** Throws a SetterFault where the generator is at fault. */
export async function loadInput(context: JudgeContext, slot: Slot, testCase: TestCase): Promise<Content> {
  const { origin } = testCase;
  if (origin.kind === 'stored') return cleanText(context, origin.input);
  return (await import('./made-case.ts')).generatedInput(context, slot, testCase, origin.recipe, origin.seed);
}

/** Throws a SetterFault where the reference is at fault. */
export async function loadAnswer(
  context: JudgeContext,
  slot: Slot,
  testCase: TestCase,
  input: Content,
): Promise<Content> {
  const { origin, settings } = testCase;
  const { checkers, interactor } = context.problem.judging;
  if (origin.kind === 'stored' && origin.answer !== null) {
    // Our own comparison passes over CRLF and a BOM; a program may not.
    return checkers.length > 0 || interactor !== null ? cleanText(context, origin.answer) : origin.answer;
  }
  if (!(await import('./solve.ts')).needsReference(context, settings)) return textContent('');
  return (await import('./made-case.ts')).referenceAnswer(context, slot, testCase, input);
}

/** A case's input and answer, which last for the whole job. Throws a SetterFault where the setter is at fault. */
export async function loadCase(context: JudgeContext, slot: Slot, testCase: TestCase): Promise<CaseData> {
  const input = await loadInput(context, slot, testCase);
  const { name, group, settings } = testCase;
  return { name, group, input, answer: await loadAnswer(context, slot, testCase, input), settings };
}
