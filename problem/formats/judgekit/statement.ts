import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { UserError } from '../../../model/error.ts';
import { displayPath } from '../../../model/locations.ts';
import { readTextFile } from '../../../model/text-file.ts';
import { findFencedBlocks } from './fences.ts';

export interface StatementSample {
  readonly input: string;
  readonly output: string | null;
  readonly path: string;
}

const DEFAULT_LANGUAGE = 'en';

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

/** Pairs each fenced block tagged `input` with the block tagged `output` that follows it. */
export function readStatementSamples(path: string): StatementSample[] {
  const samples: StatementSample[] = [];
  const markdown = readTextFile(path);

  for (const { tag, text, line } of findFencedBlocks(markdown)) {
    if (tag === 'input') samples.push({ input: text, output: null, path });
    if (tag !== 'output') continue;

    const last = samples.pop();
    if (last === undefined || last.output !== null) {
      throw new UserError(
        `${displayPath(path)}, line ${line}: this block tagged "output" follows no block tagged "input".`,
        'Put its input before it, or tag it "text".',
      );
    }

    samples.push({ ...last, output: text });
  }

  return samples;
}

/** For a problem with no samples. Its setter may believe that the statement's blocks are being checked. */
export function noticeUntaggedSamples(paths: readonly string[]): string[] {
  const path = paths.find((one) => findFencedBlocks(readTextFile(one)).length > 0);
  if (path === undefined) return [];
  return [
    `${displayPath(path)} gives no sample. For one, tag a fenced block "input" and the next one "output".`,
  ];
}
