import { devNull } from 'node:os';
import { execa } from 'execa';

/** Commits all that lies in the folder, and makes it a repository first if need be. */
export async function commitAll(cwd: string) {
  const git = execa({ cwd, env: { GIT_CONFIG_GLOBAL: devNull, GIT_CONFIG_NOSYSTEM: '1' } });
  await git('git', ['init']);
  await git('git', ['add', '.']);
  await git('git', ['-c', 'user.name=test', '-c', 'user.email=', 'commit', '-m', 'Change the problems']);
}
