import { extname } from 'node:path';
import { Lexer, type Token } from 'marked';
import { readContentText } from '../../model/content.ts';
import type { Problem } from '../../model/problem.ts';

export interface ExportedStatement {
  readonly language: string;
  readonly title: string;
  /** Markdown, less the title, which judges add themselves. */
  readonly body: string;
}

/** `replaceSample` gives what stands in for a fenced block tagged `input` or `output`, counted from 1. */
export function markdownStatements(
  problem: Problem,
  replaceSample: (tag: string, raw: string, number: number) => string,
): ExportedStatement[] {
  return Object.entries(problem.statements)
    .filter(([, path]) => extname(path).toLowerCase() === '.md')
    .map(([language, path]): ExportedStatement => {
      const tokens = Lexer.lex(readContentText({ kind: 'file', path }));
      const [first] = tokens.filter(({ type }) => type !== 'space');
      const heading = first?.type === 'heading' && first.depth === 1 ? first : undefined;
      let sampleCount = 0;
      const textOf = (token: Token): string => {
        const tag = token.type === 'code' ? String(token.lang).toLowerCase() : '';
        if (tag === 'input') sampleCount++;
        return tag === 'input' || tag === 'output' ? replaceSample(tag, token.raw, sampleCount) : token.raw;
      };
      const blocks = tokens
        .filter((token) => token !== heading)
        .map((token) => ({ token, text: textOf(token) }));
      // A heading at the end may have lost all that stood under it.
      const end = blocks.findLastIndex(({ token, text }) => token.type !== 'heading' && text.trim() !== '');
      const body = blocks
        .slice(0, end + 1)
        .map(({ text }) => text)
        .join('');
      return { language, title: heading?.text ?? problem.name, body: `${body.trim()}\n` };
    });
}
