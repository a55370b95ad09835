import { execaSync } from 'execa';
import { test } from 'vitest';
import which from 'which';

const found = new Map<string, boolean>();

function isInstalled(tool: string) {
  if (tool === 'numpy') return execaSync('python3', ['-c', 'import numpy'], { reject: false }).exitCode === 0;
  return which.sync(tool, { nothrow: true }) !== null;
}

/** `test`, for a test that needs these programs (or `numpy`). Without them it is skipped by name; in CI it fails. */
export function testWith(...tools: string[]) {
  for (const tool of tools) if (!found.has(tool)) found.set(tool, isInstalled(tool));
  const missing = tools.filter((tool) => !found.get(tool));
  if (missing.length === 0) return test;
  if (process.env.CI) throw new Error(`CI must have ${missing.join(', ')}: add it to .ci/run.`);
  console.warn(`Skipping a test that needs ${missing.join(', ')}.`);
  return test.skip;
}
