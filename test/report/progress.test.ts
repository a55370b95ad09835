import { PassThrough } from 'node:stream';
import { expect, test, vi } from 'vitest';
import type { JudgeEvent } from '../../model/event.ts';
import { startProgress } from '../../report/terminal/progress.ts';

test('a compilation is shown only while it lasts', async () => {
  const stream = Object.assign(new PassThrough(), { columns: 80, rows: 24 });
  const progress = startProgress(stream as unknown as NodeJS.WriteStream);
  async function drawAfter(type: 'activity' | 'activity-ended', text: string) {
    stream.read();
    progress.note({ type, text, problem: 'Sum' } satisfies JudgeEvent);
    return vi.waitUntil(() => stream.read()?.toString(), { timeout: 30_000 });
  }

  try {
    expect(await drawAfter('activity', 'Compiling a.cpp')).toContain('Compiling a.cpp');
    expect(await drawAfter('activity', 'Compiling b.cpp')).toContain('Compiling b.cpp');
    expect(await drawAfter('activity-ended', 'Compiling b.cpp')).toContain('Compiling a.cpp');
    expect(await drawAfter('activity-ended', 'Compiling a.cpp')).not.toContain('Compiling');
  } finally {
    progress.stop();
  }
});
