import { UserError } from '../../../model/error.ts';
import { displayPath } from '../../../model/locations.ts';
import { readTextFile } from '../../../model/text-file.ts';
import type { PackageFolder } from '../../package/folder.ts';
import type { Info } from './info.ts';

const HEADER_NAME = 'params.h';
const FLOAT_VALUE = /(?<=^#define \S+ )-?\d\S*$/gm;

function spellValue(value: bigint | number | string | boolean): string {
  if (typeof value === 'string') return `"${value}"`;
  // The exponent keeps a float such as 2.0 from becoming an int in C++.
  return typeof value === 'number' ? value.toExponential() : `(long long)${BigInt(value)}`;
}

/** A compiler prefers the header that generate.py left in the problem's folder, so that one must say the same. */
function refuseStaleHeader(files: PackageFolder, text: string): void {
  const path = files.find(HEADER_NAME);
  if (path === null) return;

  const stored = readTextFile(path).replace(FLOAT_VALUE, (value) => spellValue(Number(value)));
  if (stored.trim() === text.trim()) return;
  throw new UserError(
    `${displayPath(path)} does not agree with [params] in info.toml.`,
    'Delete it, as judgekit makes its own, or run generate.py again.',
  );
}

/** params.h, by the names that reach it from the problem's folder and from a subfolder such as gen/. */
export function makeParamsHeaders(files: PackageFolder, { params = {} }: Info): Record<string, string> {
  const text = Object.entries(params)
    .map(([name, value]) => `#define ${name} ${spellValue(value)}\n`)
    .join('');
  refuseStaleHeader(files, text);
  return { [HEADER_NAME]: text, [`../${HEADER_NAME}`]: text };
}
