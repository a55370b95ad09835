import type { ExportSource } from '../../export/source.ts';

/** Whether the export is in the draft that problemtools reads, and not in 2025-09, which BAPCtools reads. */
export function isDraft({ format }: ExportSource): boolean {
  return format === 'kattis';
}
