import { resolve } from 'node:path';
import { findOnPath } from '../languages/search-path.ts';
import { findRepository } from '../problem/package/folder.ts';

const GIT_TIMEOUT_MS = 10_000;

async function readCommit(git: string, repository: string): Promise<string | null> {
  const { execa } = await import('execa');
  // Without --git-dir, Git would follow GIT_DIR, or go on to a repository further up.
  const { failed, stdout } = await execa(git, ['--git-dir=.git', 'rev-parse', '--verify', 'HEAD'], {
    cwd: repository,
    reject: false,
    stdin: 'ignore',
    timeout: GIT_TIMEOUT_MS,
  });
  return failed ? null : stdout;
}

/** The commits at which the repositories of these paths are checked out, sorted. Undefined where Git names none. */
export async function listCommits(paths: readonly string[]): Promise<string[] | undefined> {
  const git = findOnPath('git');
  if (git === null) return undefined;

  const repositories = new Set(paths.flatMap((path) => findRepository(resolve(path)) ?? []));
  const commits = await Promise.all([...repositories].map((repository) => readCommit(git, repository)));
  const known = [...new Set(commits.filter((commit) => commit !== null))].sort();
  return known.length === 0 ? undefined : known;
}
