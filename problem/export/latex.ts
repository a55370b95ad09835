import { Marked, type MarkedToken, type Token, type Tokens } from 'marked';

const MATH = /^(\$\$[^$]+\$\$|\$[^$\s](?:[^$]*[^$\s])?\$)/;
const NAMED_SIGNS: Readonly<Record<string, string>> = {
  '\\': 'textbackslash',
  '^': 'textasciicircum',
  '~': 'textasciitilde',
  '<': 'textless',
  '>': 'textgreater',
  '|': 'textbar',
};

function escapeLatex(text: string): string {
  return text.replace(/[\\^~<>|#$%&_{}]/g, (sign) =>
    sign in NAMED_SIGNS ? `\\${NAMED_SIGNS[sign]}{}` : `\\${sign}`,
  );
}

function wrap(environment: string, body: string, argument = ''): string {
  return `\\begin{${environment}}${argument}\n${body.trimEnd()}\n\\end{${environment}}\n\n`;
}

// The empty braces keep a bracket that opens the next row or item from being read as an option.
function writeTable({ header, rows }: Tokens.Table): string {
  const lines = [header, ...rows].map(
    (cells) => `{}${cells.map(({ tokens }) => writeAll(tokens)).join(' & ')} \\\\`,
  );
  return wrap(
    'tabular',
    [lines[0], '\\hline', ...lines.slice(1)].join('\n'),
    `{${'l'.repeat(header.length)}}`,
  );
}

function writeList({ ordered, items }: Tokens.List): string {
  const lines = items.map(({ tokens }) => `\\item{} ${writeAll(tokens).trim()}`);
  return wrap(ordered ? 'enumerate' : 'itemize', lines.join('\n'));
}

function writeToken(token: MarkedToken | { type: 'math'; raw: string }): string {
  switch (token.type) {
    case 'math':
      return token.raw;
    case 'heading':
      return `\\${token.depth > 2 ? 'subsection' : 'section'}*{${writeAll(token.tokens)}}\n\n`;
    case 'paragraph':
      return `${writeAll(token.tokens)}\n\n`;
    case 'blockquote':
      return wrap('quote', writeAll(token.tokens));
    case 'code':
      return wrap('verbatim', token.text.replaceAll('\\end{verbatim}', '\\end {verbatim}'));
    case 'list':
      return writeList(token);
    case 'table':
      return writeTable(token);
    case 'strong':
      return `\\textbf{${writeAll(token.tokens)}}`;
    case 'em':
      return `\\emph{${writeAll(token.tokens)}}`;
    case 'codespan':
      return `\\texttt{${escapeLatex(token.text)}}`;
    case 'link':
      return writeAll(token.tokens);
    case 'br':
      return '\\newline\n';
    case 'escape':
      return escapeLatex(token.text);
    case 'text':
      return token.tokens === undefined ? escapeLatex(token.text) : writeAll(token.tokens);
    case 'space':
    case 'def':
    case 'hr':
      return '';
    default:
      // A comment is the setter's own note, which a reader of the Markdown does not see either.
      return escapeLatex(token.raw.replace(/<!--.*?-->/gs, ''));
  }
}

function writeAll(tokens: readonly Token[]): string {
  return tokens.map((token) => writeToken(token as MarkedToken)).join('');
}

/** Formulas between dollar signs stay as they are. Images and HTML are shown as their source. */
export function convertToLatex(markdown: string): string {
  const math = {
    name: 'math',
    level: 'inline' as const,
    start: (text: string): number => text.indexOf('$'),
    tokenizer(text: string): Tokens.Generic | undefined {
      const [raw] = MATH.exec(text) ?? [];
      return raw === undefined ? undefined : { type: 'math', raw };
    },
  };
  return `${writeAll(new Marked({ extensions: [math] }).lexer(markdown)).trim()}\n`;
}
