import { printable } from '../model/printable.ts';

/** HTML or XML that is safe as it is. */
export interface Markup {
  readonly source: string;
}

type Part = Markup | readonly Markup[] | string | number | false | null | undefined;

const PLAIN = /^[\w ./-]*$/;
const ENTITIES: Readonly<Record<string, string>> = {
  '&': '&amp;',
  '<': '&lt;',
  '>': '&gt;',
  '"': '&quot;',
  "'": '&#39;',
};

function renderPart(part: Part): string {
  if (typeof part === 'number') return String(part);
  if (!part) return '';
  if (typeof part !== 'string') return 'source' in part ? part.source : part.map(renderPart).join('');
  return PLAIN.test(part)
    ? part
    : printable(part).replace(/[&<>"']/g, (character) => ENTITIES[character] ?? '');
}

/** A template tag that escapes every string put into it. */
export function markup(literals: TemplateStringsArray, ...parts: readonly Part[]): Markup {
  let source = literals[0] ?? '';
  for (let index = 0; index < parts.length; index += 1)
    source += renderPart(parts[index]) + literals[index + 1];
  return { source };
}
