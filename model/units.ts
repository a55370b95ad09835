import { UserError } from './error.ts';
import { MEBIBYTE } from './limits.ts';

const MS_PER_UNIT: Readonly<Record<string, number>> = {
  '': 1000,
  ms: 1,
  s: 1000,
  m: 60_000,
  min: 60_000,
  h: 3_600_000,
};
const BYTES_PER_PREFIX: Readonly<Record<string, number>> = { k: 1024, m: MEBIBYTE, g: 1024 * MEBIBYTE };
const LONGEST_MS = 7 * 24 * 3_600_000;
const LARGEST_BYTES = 2 ** 44;

function splitQuantity(text: string): { amount: number; unit: string } {
  const [, amount, unit = ''] = /^\s*(\d+\.?\d*|\.\d+)\s*([a-z]*)\s*$/.exec(text.toLowerCase()) ?? [];
  return { amount: Number(amount), unit };
}

/** `source` names the flag or key that the text came from. A bare number is in seconds. */
export function parseDurationMs(text: string, source: string): number {
  const { amount, unit } = splitQuantity(text);
  const durationMs = Math.round(amount * (MS_PER_UNIT[unit] ?? Number.NaN));
  if (durationMs >= 1 && durationMs <= LONGEST_MS) return durationMs;

  throw new UserError(
    `${source}: "${text}" is not a time between 1 ms and a week.`,
    'Write it like 2, 2s or 500ms.',
  );
}

/** `source` names the flag or key that the text came from. A bare number is in MiB, and MB means MiB. */
export function parseSizeBytes(text: string, source: string): number {
  const { amount, unit } = splitQuantity(text);
  const scale = unit === 'b' ? 1 : BYTES_PER_PREFIX[(unit || 'm').replace(/i?b$/, '')];
  const sizeBytes = Math.round(amount * (scale ?? Number.NaN));
  if (sizeBytes >= 1 && sizeBytes <= LARGEST_BYTES) return sizeBytes;

  throw new UserError(
    `${source}: "${text}" is not a size between 1 byte and 16 TB.`,
    'Write it like 256, 256MB or 1GB.',
  );
}

/** Whole numbers from 10 up; below that, one decimal. */
function roundAmount(amount: number): string {
  return String(amount >= 10 ? Math.round(amount) : Math.round(amount * 10) / 10);
}

export function formatDuration(durationMs: number): string {
  return durationMs < 999.5 ? `${roundAmount(durationMs)} ms` : `${Math.round(durationMs / 10) / 100} s`;
}

export function formatSize(sizeBytes: number): string {
  if (sizeBytes < 1024) return `${sizeBytes} B`;
  if (sizeBytes < MEBIBYTE) return `${roundAmount(sizeBytes / 1024)} KB`;
  if (sizeBytes < 1024 * MEBIBYTE) return `${roundAmount(sizeBytes / MEBIBYTE)} MB`;
  return `${roundAmount(sizeBytes / 1024 / MEBIBYTE)} GB`;
}

/** "1 case", "1,000 cases". */
export function formatCount(count: number, noun: string): string {
  // toLocaleString would load ICU data, which costs more than a short run.
  return `${String(count).replace(/\B(?=(\d{3})+$)/g, ',')} ${noun}${count === 1 ? '' : 's'}`;
}
