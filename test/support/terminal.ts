import { join } from 'node:path';
import { execa } from 'execa';
import { expect, onTestFinished, vi } from 'vitest';
import { makeFolder } from './folder.ts';
import { EXECUTABLE } from './judgekit.ts';

/** A shell on an 80 by 24 terminal, in a tmux server of its own, with `judgekit` on its PATH. */
export async function openTerminal(cwd: string, env: Record<string, string> = {}) {
  const folder = makeFolder({ judgekit: `#!/bin/sh\nexec "${process.execPath}" "${EXECUTABLE}" "$@"\n` });
  const options = { cwd, env: { ...env, PATH: `${folder}:${process.env.PATH}`, PS1: '$ ', HISTFILE: '' } };
  const tmux = (...args: string[]) =>
    execa('tmux', ['-u', '-f', '/dev/null', '-S', join(folder, 'socket'), ...args], options);

  await tmux('new-session', '-d', '-x', '80', '-y', '24', 'bash', '--norc');
  onTestFinished(async () => void (await tmux('kill-server')));

  const read = async (...flags: string[]) => (await tmux('capture-pane', '-p', ...flags)).stdout;
  return {
    /** Each is a text, or tmux's name for a key. */
    type: (...keys: string[]) => tmux('send-keys', ...keys),
    readWithScrollback: () => read('-S', '-'),
    /** Waits until the screen shows the text, and gives the screen. */
    until: (text: string | RegExp) =>
      vi.waitFor(
        async () => {
          const screen = await read();
          expect(screen).toMatch(text);
          return screen;
        },
        { timeout: 20_000, interval: 50 },
      ),
  };
}
