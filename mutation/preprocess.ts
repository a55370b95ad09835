// The grammar knows no macros. This gives it a text of the same length in which they look like plain C++.

const COMMENT_OR_LITERAL =
  /\/\/(?:\\\r?\n|[^\r\n])*|\/\*[\s\S]*?\*\/|R"(\w*)\([\s\S]*?\)\1"|(?<!\\)"(?:\\.|[^"\\\r\n])*"|(?<![\d\\])'(?:\\.|[^'\\\r\n])*'/g;
const DIRECTIVE = /^[ \t]*#[ \t]*(\w*)((?:\\\r?\n|[^\r\n])*)/gm;
const DEFINITION = /^(\s*#\s*define\s+)(\w+)(\([^)]*\))?([\s\S]*)$/;
/** What holds on a judge. Any other condition is taken for a switch of debugging code, and so for false. */
const HOLDS = /ONLINE_JUDGE|__cplusplus|__GNUC__|^\s*1\s*$/;
const WIDE_TYPE_WORDS = /^((un)?signed |long |int |u?int64_t |__int128(_t)? )+$/;
const NUMBER_LIKE = /^[-(\s]*(\d|\w+_MAX|\w+_MIN|(int|ll|long long)\s*\))[\w\s.+\-*<()']*$/;
/** Loops from a header of the contestant's own, whose definitions we do not see. */
const USUAL_LOOP = /^(rep|REP|FOR|F0R|forn)$/;

export interface Macro {
  readonly takesArguments: boolean;
  readonly body: string;
  /** It is defined under an `#if`, as those for debugging are. */
  readonly isConditional: boolean;
}

export interface Preprocessed {
  readonly masked: string;
  readonly macros: ReadonlyMap<string, Macro>;
  /** The macros that open a loop, each masked as an `if`, by where that `if` starts. */
  readonly loopNames: ReadonlyMap<number, string>;
}

function blank(text: string): string {
  return text.replace(/[^\r\n]/g, ' ');
}

/** `#define N 5` as `const T N=5;`, and `#define ll long long` as `using xx=long long;`. Null for any other macro. */
function maskDefinition(lead: string, name: string, body: string): string | null {
  const isType = WIDE_TYPE_WORDS.test(`${body.trim().replace(/\s+/g, ' ')} `);
  if (!isType && !NUMBER_LIKE.test(body)) return null;
  return `${(isType ? 'using' : 'const T').padEnd(lead.length)}${'x'.repeat(name.length)}=${body.slice(1).trimEnd()};`;
}

function opensLoop(name: string, macros: ReadonlyMap<string, Macro>, depth = 0): boolean {
  const macro = macros.get(name);
  if (macro === undefined || !macro.takesArguments || depth > 5) return false;
  const [, first = ''] = /^\s*(\w+)\s*\([\s\S]*\)\s*$/.exec(macro.body) ?? [];
  return first === 'for' || first === 'while' || opensLoop(first, macros, depth + 1);
}

export function preprocess(text: string): Preprocessed {
  const code = text.replace(COMMENT_OR_LITERAL, (found): string =>
    found.startsWith('/') ? blank(found) : found.replace(/[^"'\\()\r\nR]/g, 'x'),
  );
  const units = code.split('');
  const write = (start: number, masked: string): void => {
    for (let index = 0; index < masked.length; index++) units[start + index] = masked.charAt(index);
  };

  const macros = new Map<string, Macro>();
  const branches: { isTaken: boolean; wasTaken: boolean }[] = [];
  let position = 0;
  for (const { 0: line, 1: word = '', 2: rest = '', index } of code.matchAll(DIRECTIVE)) {
    const isLive = branches.every(({ isTaken }): boolean => isTaken);
    const blankStart = isLive ? index : position;
    position = index + line.length;
    write(blankStart, blank(code.slice(blankStart, position)));

    const branch = branches.at(-1);
    const holds = HOLDS.test(rest) !== (word === 'ifndef' || /^\s*!/.test(rest));
    if (word.startsWith('if')) branches.push({ isTaken: holds, wasTaken: holds });
    else if (word === 'endif') branches.pop();
    else if (word.startsWith('el') && branch !== undefined) {
      branch.isTaken = !branch.wasTaken && (word === 'else' || holds);
      branch.wasTaken ||= branch.isTaken;
    }

    const [, lead = '', name, parameters, body = ''] = DEFINITION.exec(line) ?? [];
    if (name === undefined) continue;
    macros.set(name, { takesArguments: parameters !== undefined, body, isConditional: branch !== undefined });
    if (isLive && parameters === undefined) write(index, maskDefinition(lead, name, body) ?? '');
  }

  const loopNames = new Map<number, string>();
  for (const { 1: name = '', index } of units.join('').matchAll(/\b(\w+)\s*\(/g)) {
    const isUsual =
      USUAL_LOOP.test(name) && !macros.has(name) && !/\w\s*$/.test(code.slice(Math.max(0, index - 9), index));
    if (!isUsual && !opensLoop(name, macros)) continue;
    // A name of one letter borrows the space before it.
    const start = name.length > 1 ? index : index - 1;
    if (name.length === 1 && !/\s/.test(units[start] ?? '')) continue;
    write(start, 'if'.padEnd(name.length));
    loopNames.set(start, name);
  }
  return { masked: units.join('').slice(0, text.length), macros, loopNames };
}
