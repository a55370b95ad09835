import { tryStat } from '../../../cache/stamps.ts';
import { MEBIBYTE } from '../../../model/limits.ts';
import type { ProgramSource } from '../../../model/program.ts';
import { isSourceIn } from '../../../model/source-endings.ts';
import { readSourceHead } from '../../../model/text-file.ts';

/** What a source says of itself to verification-helper or competitive-verifier, such as `PROBLEM` and its URL. */
export interface Mark {
  readonly key: string;
  readonly value: string;
  /** It is a macro under an `#if`, which is not evaluated. */
  readonly isConditional?: boolean;
}

const SEARCHED_BYTES = 4 * MEBIBYTE;
const MARK_COMMENT =
  /\b(?:verif(?:y|ication)-helper|competitive-verifier):[ \t]*(\w+)([ \t].*?)??(?:\*\/.*)?$/gm;
/** Literals are matched too, since the `//` of a URL starts no comment. */
const LITERAL_OR_COMMENT = /(?<!\\)"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])'|\/\/.*|\/\*[\s\S]*?(?:\*\/|$)/g;
const DIRECTIVE = /^[ \t]*#[ \t]*(\w+)(.*)$/gm;
const MARK_MACRO = /^\s+(PROBLEM|ERROR|IGNORE)(\s.*)?$/;

export function isNativeSource(source: ProgramSource): boolean {
  return source.kind === 'path' && (isSourceIn(source.path, 'cpp') || isSourceIn(source.path, 'c'));
}

function unquote(value = ''): string {
  return value.trim().replace(/^"(.*)"$/, '$1');
}

/** Conditions are not evaluated. So an `IGNORE` under one does not count, as it would excuse the source everywhere. */
function findMacroMarks(text: string): Mark[] {
  const code = text
    .replace(/\\\n/g, '')
    .replace(LITERAL_OR_COMMENT, (found) => (found.startsWith('/') ? ' ' : found));

  const marks: Mark[] = [];
  let depth = 0;
  for (const [, directive = '', rest = ''] of code.matchAll(DIRECTIVE)) {
    if (directive.startsWith('if')) depth += 1;
    if (directive === 'endif') depth -= 1;

    const [, key, value] = (directive === 'define' && MARK_MACRO.exec(rest)) || [];
    if (key !== undefined && (key !== 'IGNORE' || depth === 0))
      marks.push({ key, value: unquote(value), isConditional: depth > 0 });
  }
  return marks;
}

/** A comment wins over a macro of the same name. */
export function readMarks(source: ProgramSource): Mark[] {
  if (source.kind !== 'path' || !tryStat(source.path)?.isFile()) return [];

  const text = readSourceHead(source.path, SEARCHED_BYTES);
  const comments = [...text.matchAll(MARK_COMMENT)].map(
    ([, key = '', value]): Mark => ({ key, value: unquote(value) }),
  );

  // Where comments name the problem, a macro called ERROR or IGNORE is only part of the program.
  if (!isNativeSource(source) || findValues(comments, 'PROBLEM').length > 0) return comments;
  return [...comments, ...findMacroMarks(text).filter(({ key }) => findValues(comments, key).length === 0)];
}

export function findValues(marks: readonly Mark[], wanted: string): string[] {
  return [...new Set(marks.filter(({ key }) => key === wanted).map(({ value }) => value))];
}

/** The name of the folder that holds the problem at this URL. A bare name stands for itself. */
export function nameProblem(url: string): string {
  const [, contest, letter] = /codeforces\.com\/.*?(?<!\d)(\d+)\/(?:problem\/)?([A-Z]\d*)\b/i.exec(url) ?? [];
  if (contest !== undefined) return contest + letter;

  const [, id] = /[?&]id=([^&#]+)/.exec(url) ?? [];
  return (
    id ??
    url
      .replace(/[?#].*/, '')
      .split('/')
      .findLast(Boolean) ??
    ''
  );
}
