import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** Gives the suite its own cache, configuration and folders, and removes them afterwards. */
export default function setup() {
  const root = realpathSync(mkdtempSync(join(tmpdir(), 'judgekit-tests-')));
  process.env.JUDGEKIT_TEST_ROOT = root;
  process.env.XDG_CACHE_HOME = join(root, 'cache');
  process.env.XDG_CONFIG_HOME = join(root, 'config');
  // It triples Node's start, and no test uses the network.
  delete process.env.NODE_EXTRA_CA_CERTS;
  delete process.env.GITHUB_ACTIONS;
  return () => rmSync(root, { recursive: true, force: true, maxRetries: 5 });
}
