import { join } from 'node:path';
import { hashParts } from '../cache/hash.ts';
import { memoize } from '../cache/memoize.ts';
import { type Content, holdIfSmall } from '../model/content.ts';
import { UserError } from '../model/error.ts';
import { displayPath } from '../model/locations.ts';
import type { Problem } from '../model/problem.ts';
import { describeUtf16, isUtf16 } from '../model/text-file.ts';
import { isWindowsText, toUnixBytes, toUnixFile } from './line-endings.ts';

/** Turns case files as people save them into the text that a judge would hand to a program. */
export class TextCleaner {
  /** Under some rules the bytes themselves are the data, and nothing is changed. */
  readonly #keepsBytes: boolean;
  /** By path, so that a large file is scanned once for all solutions. */
  readonly #largeFiles = new Map<string, Content>();

  constructor(
    { policies, judging: { comparison } }: Problem,
    private readonly workFolder: string,
  ) {
    this.#keepsBytes =
      policies.keepsBytes || (comparison.rules === 'judgekit' && comparison.mode === 'exact');
  }

  /** A text saved with CRLF or a BOM, as if it had been saved without. One in UTF-16 is a UserError. */
  clean(content: Content): Content {
    if (this.#keepsBytes) return content;

    const held = holdIfSmall(content);
    const fault = this.findEncodingFault(content, held);
    if (fault !== null) throw new UserError(fault);

    if (held.kind === 'bytes')
      return isWindowsText(held) ? { kind: 'bytes', bytes: toUnixBytes(held.bytes) } : held;
    return memoize(this.#largeFiles, held.path, () =>
      isWindowsText(held) ? toUnixFile(held, join(this.workFolder, `text-${hashParts(held.path)}`)) : held,
    );
  }

  /** Why a case's file cannot be used; null if it can. `held` is the same content, perhaps read already. */
  findEncodingFault(content: Content, held: Content = content): string | null {
    if (content.kind !== 'file' || this.#keepsBytes || !isUtf16(held)) return null;
    return describeUtf16(displayPath(content.path));
  }
}
