import { createHash, hash } from 'node:crypto';
import { type Content, contentChunks } from '../model/content.ts';

/** Each part's length is hashed too, so that moving a boundary changes the result. */
export function hashParts(...parts: (string | Uint8Array)[]): string {
  const hash = createHash('sha256');
  for (const part of parts) hash.update(`${Buffer.byteLength(part)}:`).update(part);
  return hash.digest('hex').slice(0, 32);
}

export function hashContent(content: Content): string {
  if (content.kind === 'bytes') return hash('sha256', content.bytes);
  if (content.hash !== undefined) return content.hash;

  const running = createHash('sha256');
  for (const chunk of contentChunks(content)) running.update(chunk);
  return running.digest('hex');
}
