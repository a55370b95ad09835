import { extname } from 'node:path';
import { Lexer, type Token } from 'marked';
import { UserError } from '../../model/error.ts';
import { displayPath } from '../../model/locations.ts';
import type { Problem } from '../../model/problem.ts';
import { readTextFile } from '../../model/text-file.ts';

export interface ExportedStatement {
  readonly language: string;
  readonly title: string;
  /** The Markdown without the title, which judges add themselves. */
  readonly body: string;
}

function readBlocks(path: string): Token[] {
  const markdown = readTextFile(path);
  try {
    return Lexer.lex(markdown);
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    throw new UserError(`${displayPath(path)} has quotes or lists nested too deeply.`, 'Flatten them.');
  }
}

/**
 * `replaceSample` gives the new text for each fenced block tagged `input` or `output`. Samples count from 1.
 */
export function readMarkdownStatements(
  problem: Problem,
  replaceSample: (tag: string, raw: string, number: number) => string,
): ExportedStatement[] {
  return Object.entries(problem.statements)
    .filter(([, path]) => extname(path).toLowerCase() === '.md')
    .map(([language, path]): ExportedStatement => {
      const tokens = readBlocks(path);
      const [first] = tokens.filter(({ type }) => type !== 'space');
      const heading = first?.type === 'heading' && first.depth === 1 ? first : undefined;
      let sampleCount = 0;

      const rewriteBlock = (token: Token): string => {
        const tag = token.type === 'code' ? String(token.lang).toLowerCase() : '';
        if (tag === 'input') sampleCount++;
        return tag === 'input' || tag === 'output' ? replaceSample(tag, token.raw, sampleCount) : token.raw;
      };

      const blocks = tokens
        .filter((token) => token !== heading)
        .map((token) => ({ token, text: rewriteBlock(token) }));

      // Drop the headings at the end, which are left empty once their samples are taken out.
      const end = blocks.findLastIndex(({ token, text }) => token.type !== 'heading' && text.trim() !== '');
      const body = blocks
        .slice(0, end + 1)
        .map(({ text }) => text)
        .join('');

      return { language, title: heading?.text ?? problem.name, body: `${body.trim()}\n` };
    });
}
