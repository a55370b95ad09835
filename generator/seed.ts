import { hash } from 'node:crypto';

/** A seed that depends on every part and on where each part ends. */
export function deriveSeed(...parts: (string | number)[]): string {
  return hash('sha256', JSON.stringify(parts.map(String))).slice(0, 32);
}
