export interface FencedBlock {
  /** The first word after the fence, in lower case. */
  readonly tag: string;
  /** Each line ends in a newline. */
  readonly text: string;
  /** The line of the opening fence, counted from 1. */
  readonly line: number;
}

interface OpenBlock extends Omit<FencedBlock, 'text'> {
  /** Matches the indentation or quote marks to strip from each of its lines. */
  readonly margin: RegExp;
  readonly closing: RegExp;
  readonly lines: string[];
}

const OPENING = /^([ \t>]*(?:(?:[-*+]|\d+[.)]) +)?)(`{3,}(?=[^`]*$)|~{3,})[ \t]*(\S*)/;

function openBlock(text: string, line: number): OpenBlock | null {
  const [, margin = '', fence, tag = ''] = OPENING.exec(text) ?? [];
  if (fence === undefined) return null;

  return {
    tag: tag.toLowerCase(),
    line,
    margin: new RegExp(`^[ \\t${margin.includes('>') ? '>' : ''}]{0,${margin.length}}`),
    closing: new RegExp(`^ {0,3}${fence}+[ \\t]*$`),
    lines: [],
  };
}

/**
 * Finds the fenced blocks of a Markdown text, outside its comments. The marked library is not used here: it
 * adds about 15 ms to a run, and it would silently lose a sample that is indented by four spaces or that
 * directly follows an HTML tag such as `<details>`.
 */
export function findFencedBlocks(markdown: string): FencedBlock[] {
  const blocks: OpenBlock[] = [];
  let open: OpenBlock | null = null;
  let isInComment = false;

  for (const [index, line] of markdown
    .replace(/\r?\n$/, '')
    .split(/\r\n?|\n/)
    .entries()) {
    if (open !== null) {
      const text = line.replace(open.margin, '');
      if (open.closing.test(text)) open = null;
      else open.lines.push(`${text}\n`);
    } else if (isInComment || line.trimStart().startsWith('<!--')) isInComment = !line.includes('-->');
    else {
      open = openBlock(line, index + 1);
      if (open !== null) blocks.push(open);
    }
  }

  return blocks.map(({ tag, line, lines }) => ({ tag, line, text: lines.join('') }));
}
