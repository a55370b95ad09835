import { isAbsolute, resolve } from 'node:path';
import type { Frame } from '../source-place.ts';

// Reads the checks of arithmetic from the LLVM code that rustc lists.

/**
 * A newer rustc checks an unsigned sum by comparing it with one of its terms. The result has a name like %_4.1, which
 * tells it from the check of an index.
 */
const UNSIGNED_CHECK =
  /^ +%(?:\S+ = call [^@\n]*@llvm\.u(add|mul)\.with\.overflow|_\d+\.1\S* = icmp ult ).*!dbg (!\d+)/gm;
const NODE = /^(!\d+) = (?:distinct )?(.*)/gm;
const LOCATION = /^!DILocation\(line: (\d+), column: (\d+), scope: (!\d+)/;

/** LLVM writes a byte outside printable ASCII, or a quote, as \E9. */
function unescapeName(name: string): string {
  const bytes = name.replace(/\\(\\|[\dA-F]{2})/g, (_, code: string): string =>
    code === '\\' ? code : String.fromCharCode(Number.parseInt(code, 16)),
  );
  return Buffer.from(bytes, 'latin1').toString();
}

/** A backtrace puts a folder before the name that the listing has, and either may lead through `.` or `..`. */
function namesFile(path: string, listedName: string): boolean {
  // An absolute path reaches us shortened, from the current folder.
  if (isAbsolute(listedName) && resolve(path) === resolve(listedName)) return true;

  const split = (name: string): string[] => name.split(/[\\/]/).filter((part) => !/^\.{0,2}$/.test(part));
  const [parts, tail] = [split(path), split(listedName)];
  // rustc names the user's files from the program's folder, so `./a/mod.rs` is not `mod.rs`.
  return (path.startsWith('.') ? parts : parts.slice(-tail.length)).join('/') === tail.join('/');
}

/**
 * Whether the listing checks an unsigned `add` or `mul` at this place. It may check a signed one there too, as for
 * `(i + 1) as u32 + a`. Nothing then tells which failed, so the solution gets the benefit of the doubt.
 */
export function isUnsignedAt(listing: string, operation: string, place: Frame): boolean {
  const nodes = new Map([...listing.matchAll(NODE)].map(([, id, text]) => [id, text]));

  function isAtPlace(id: string | undefined): boolean {
    const [, line, column, scope] = LOCATION.exec(nodes.get(id) ?? '') ?? [];
    if (Number(line) !== place.line || Number(column) !== place.column) return false;

    const file = /\bfile: (!\d+)/.exec(nodes.get(scope) ?? '')?.[1];
    const name = /^!DIFile\(filename: "([^"]+)"/.exec(nodes.get(file) ?? '')?.[1];
    return name !== undefined && namesFile(place.path, unescapeName(name));
  }

  return [...listing.matchAll(UNSIGNED_CHECK)].some(
    ([, checked = 'add', id]): boolean => checked === operation && isAtPlace(id),
  );
}
