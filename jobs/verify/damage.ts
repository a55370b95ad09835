/** A way to spoil a right output. */
export interface Damage {
  readonly name: string;
  /** Null where this answer cannot be spoilt so. */
  readonly apply: (answer: string) => string | null;
  /** On one case the result may happen to be right too, so only a checker that always accepts it is lenient. */
  readonly maySometimesPass: boolean;
  readonly change: string;
}

const TOKEN = /[^\s[\]{},:"]+/g;

/** A wrong token that looks like the right one, yet differs by more than any sensible tolerance. */
function otherToken(token: string): string {
  const [, whole, rest] = /^[-+]?(\d{1,100})(\.\d*)?$/.exec(token) ?? [];
  return whole === undefined ? `x${token}` : `${BigInt(whole) * 2n + 2n}${rest ?? ''}`;
}

function replaceToken(answer: string, position: 0 | -1, replace: (token: string) => string): string | null {
  const tokens = [...answer.matchAll(TOKEN)];
  const token = tokens.at(position);
  if (token === undefined || (position === -1 && tokens.length === 1)) return null;
  return answer.slice(0, token.index) + replace(token[0]) + answer.slice(token.index + token[0].length);
}

export const DAMAGES: readonly Damage[] = [
  {
    name: 'an empty output',
    apply: (answer) => (answer.trim() === '' ? null : ''),
    maySometimesPass: false,
    change: 'Make it reject an output that ends too soon.',
  },
  {
    name: 'a truncated output, without its last token',
    apply: (answer) => replaceToken(answer, -1, () => ''),
    maySometimesPass: true,
    change: 'Make it read every token that the statement asks for.',
  },
  {
    name: 'a padded output, with a line of junk after it',
    apply: (answer) => `${answer.trimEnd()}\njunk 12345\n`,
    maySometimesPass: false,
    change: 'Make it reject anything after the answer.',
  },
  {
    name: 'an altered output, with another first token',
    apply: (answer) => replaceToken(answer, 0, otherToken),
    maySometimesPass: true,
    change: 'Make it check that value, or tighten the tolerance.',
  },
  {
    name: 'an altered output, with another last token',
    apply: (answer) => replaceToken(answer, -1, otherToken),
    maySometimesPass: true,
    change: 'Make it check that value, or tighten the tolerance.',
  },
];
