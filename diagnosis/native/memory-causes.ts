import { MEBIBYTE } from '../../model/limits.ts';
import { applyRules, type Cause, count, type Report, type Rule } from './report.ts';

// Puts what AddressSanitizer reports into plain words.

const ERROR = /ERROR: AddressSanitizer: (.*)/;
const ACCESS = /^WRITE of size|caused by a WRITE/m;
const BESIDE_BLOCK =
  /is located (\d+) bytes (to the left of|before|to the right of|after) (?:(\d+)-byte region|global variable '(.*?)'.* of size (\d+))/g;
const BESIDE_LOCAL =
  /\[(\d+), (\d+)\) '(.*?)'.*<== Memory access at offset \d+ (?:partially )?(over|under)flows/;

/** "past the end of a, which has 40 bytes". */
function describeMiss(text: string): string {
  // An address between two globals is described from both.
  const [nearest] = [...text.matchAll(BESIDE_BLOCK)].sort((one, other) => Number(one[1]) - Number(other[1]));
  const [, , side = '', blockBytes, name, globalBytes = ''] = nearest ?? [];
  const [, start, end, localName = '', flow] = BESIDE_LOCAL.exec(text) ?? [];
  const where = /left|before/.test(side) || flow === 'under' ? 'before the start of' : 'past the end of';

  if (blockBytes !== undefined) return `${where} a block of ${count(blockBytes, 'byte')}`;
  if (name !== undefined) return `${where} ${name}, which has ${count(globalBytes, 'byte')}`;
  if (/^\w+$/.test(localName))
    return `${where} ${localName}, which has ${count(Number(end) - Number(start), 'byte')}`;
  return 'outside its array';
}

function listRules({ text, freedPlace }: Report): Rule[] {
  const access = ACCESS.test(text) ? 'it writes' : 'it reads';
  const freed = `memory that was freed${freedPlace ? ` at ${freedPlace.file}:${freedPlace.line}` : ''}`;
  return [
    [/^heap-use-after-free/, 'dangling', 'dead reference', () => `${access} ${freed}`],
    [/^attempting double-free/, 'dangling', 'double free', () => `it frees ${freed}`],
    [
      /^stack-use-after/,
      'dangling',
      'dead reference',
      () => `${access} a local variable or a temporary whose life has ended`,
    ],
    [
      /^container-overflow/,
      'out-of-bounds',
      'access out of bounds',
      () => `${access} past the last element of a vector`,
    ],
    [
      /^(?:\S+-buffer-(?:over|under)flow|unknown-crash)/,
      'out-of-bounds',
      'access out of bounds',
      () => `${access} ${describeMiss(text)}`,
    ],
    [
      /^negative-size-param: \(size=(\S+)\)/,
      'out-of-bounds',
      'bad range',
      (bytes) => `it passes a length of ${bytes} bytes`,
    ],
    [
      /^SEGV on unknown address 0x0+[\da-f]{3} /,
      'null-pointer',
      'null pointer',
      () => `${access} through a null pointer`,
    ],
    [
      /^(?:SEGV|BUS)/,
      'out-of-bounds',
      'invalid address',
      () => `${access} memory that is not the program's, through a bad index or pointer`,
    ],
    [/^FPE/, 'division-by-zero', 'division by zero', () => 'the right side of / or % is 0'],
    [
      /^requested allocation size (0x[\da-f]+)/,
      'exception',
      'allocation too large',
      (bytes) => `it asks for ${Math.round(Number(bytes) / MEBIBYTE)} MB at once`,
    ],
    [/^ABRT/, 'assertion', 'abort', () => 'it calls abort()'],
    [
      /^(\w+)-param-overlap/,
      'undefined-behaviour',
      'undefined behaviour',
      (name) => `${name} copies between ranges that overlap`,
    ],
    [
      /^attempting free on/,
      'undefined-behaviour',
      'undefined behaviour',
      () => 'it frees memory that was not allocated',
    ],
  ];
}

export function explainMemory(report: Report): Cause | null {
  return applyRules(listRules(report), ERROR.exec(report.text)?.[1] ?? '');
}
