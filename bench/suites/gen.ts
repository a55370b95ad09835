import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { type Contender, JUDGEKIT, race } from '../measure.ts';
import { numpyColdStarts } from '../programs.ts';

export default async function suite(folder: string): Promise<void> {
  const out = join(folder, 'cases');
  let seed = 0;
  const gen: Contender = {
    name: 'judgekit gen',
    // A new seed each time, so that no case comes from the cache.
    get words(): string[] {
      return [
        ...JUDGEKIT,
        'gen',
        '-p',
        'pca-first',
        '--count',
        '10000',
        '--seed',
        String(seed++),
        '--out',
        out,
      ];
    },
    prepare: (): void => rmSync(out, { recursive: true, force: true }),
  };
  race('10,000 pca-first cases with answers', folder, [gen, numpyColdStarts(30)], 3);
}
