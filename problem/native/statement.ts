import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { readContentText } from '../../model/content.ts';
import { UserError } from '../../model/error.ts';
import { displayPath } from '../../model/locations.ts';

export interface StatementSample {
  readonly input: string;
  readonly output: string | null;
  readonly path: string;
}

export const DEFAULT_LANGUAGE = 'en';

/** Paths by language code, the default language first. */
export function findStatements(folder: string): Record<string, string> {
  const found = readdirSync(folder)
    .sort()
    .flatMap((name): [string, string][] => {
      const match = /^statement(?:\.([a-z]{2,3}(?:-[a-z]+)?))?\.md$/.exec(name.toLowerCase());
      return match === null ? [] : [[match[1] ?? DEFAULT_LANGUAGE, join(folder, name)]];
    });
  return Object.fromEntries([...found.filter(([language]) => language === DEFAULT_LANGUAGE), ...found]);
}

/** Each fenced block tagged `input`, with the block tagged `output` that follows it. */
export async function readStatementSamples(path: string): Promise<StatementSample[]> {
  const { marked, Lexer } = await import('marked');
  // Only blocks matter, and reading what is inline would be most of the work.
  const tokens = new Lexer().blockTokens(readContentText({ kind: 'file', path }).replace(/\r\n?/g, '\n'), []);
  const samples: StatementSample[] = [];
  marked.walkTokens(tokens, (token): void => {
    if (token.type !== 'code') return;
    const tag = token.lang?.split(/\s/)[0]?.toLowerCase();
    const text = token.text === '' ? '' : `${token.text}\n`;
    if (tag === 'input') samples.push({ input: text, output: null, path });
    if (tag !== 'output') return;
    const last = samples.pop();
    if (last === undefined || last.output !== null) {
      throw new UserError(
        `${displayPath(path)}: the block tagged "output" that starts "${text.split('\n')[0]?.slice(0, 40)}" follows no block tagged "input".`,
        'Put its input before it, or tag it "text".',
      );
    }
    samples.push({ ...last, output: text });
  });
  return samples;
}
