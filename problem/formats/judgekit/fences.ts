export interface FencedBlock {
  /** The first word after the fence, in lower case. */
  readonly tag: string;
  /** Each line ends in a newline. */
  readonly text: string;
  /** Of the opening fence, from 1. */
  readonly line: number;
}

interface OpenBlock extends Omit<FencedBlock, 'text'> {
  /** The indentation or quote marks that its lines are stripped of. */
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

/** The fenced blocks of a Markdown text, outside its comments. A Markdown library takes longer to load than a short run does. */
export function fencedBlocks(markdown: string): FencedBlock[] {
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
