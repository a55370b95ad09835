import { NEWLINE } from '../generator/ascii.ts';
import { parseDescription } from '../generator/description/parse.ts';
import { splitTests } from '../generator/description/split-tests.ts';
import type { Description } from '../generator/description/syntax.ts';
import { asBuffer } from '../model/bytes.ts';
import { type Content, readContent } from '../model/content.ts';
import type { Tools } from './tools.ts';

/** The tests from `start` up to but not including `end`, counted from 0. */
export type Span = readonly [start: number, end: number];

/** The tests of one input. */
export interface Subtests {
  readonly count: number;
  /** The problem's own description calls their count `t`, as statements do. */
  readonly areNamedTests: boolean;
  /** An input that holds just these, after their count. */
  join(...spans: Span[]): Content;
}

async function inferFromCase(bytes: Buffer): Promise<Description | null> {
  // Most inputs do not start with a lone count, and are spared the inference.
  if (!/^\s*\d+\s*\n/.test(bytes.toString('utf8', 0, 64))) return null;

  const { inferDescription } = await import('../generator/inference/infer.ts');
  const inference = inferDescription(
    [{ name: 'the case', sizeBytes: bytes.length, read: () => bytes }],
    false,
  );
  return inference.kind === 'described' ? parseDescription(inference.description) : null;
}

/** Splits by the problem's description, or else by an inferred one. Null unless that gives two tests or more. */
export async function findSubtests(tools: Tools, input: Content): Promise<Subtests | null> {
  const bytes = asBuffer(readContent(input));

  const written = await tools.parseDescription();
  const description = written ?? (await inferFromCase(bytes));
  const split = description && splitTests(description, bytes);
  if (split === null || split.offsets.length < 3) return null;

  const { countName, offsets } = split;
  const cut = ([start, end]: Span): Buffer[] => {
    const part = bytes.subarray(offsets[start], offsets[end]);
    return start === end || part.at(-1) === NEWLINE ? [part] : [part, Buffer.from('\n')];
  };
  return {
    count: offsets.length - 1,
    areNamedTests: written !== null && countName.toLowerCase() === 't',
    join(...spans: Span[]): Content {
      const count = spans.reduce((total, [start, end]) => total + end - start, 0);
      return { kind: 'bytes', bytes: Buffer.concat([Buffer.from(`${count}\n`), ...spans.flatMap(cut)]) };
    },
  };
}
