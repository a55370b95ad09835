import { loadBundle } from './cli/compiled-bundle.ts';
import { EXIT_CODES } from './cli/exit-codes.ts';

const args = process.argv.slice(2);
const command = /^[a-z]+$/.exec(args[0] ?? '')?.[0];
const commandLine = loadBundle<typeof import('./cli/main.ts')>(
  'command-line.cjs',
  command ?? 'none',
  !args.includes('--no-cache'),
);

void commandLine.exports.runCommandLine(args).then((exitCode: number): void => {
  process.exitCode = exitCode;
  // Once nothing is left to do, this spares Node the freeing of its heap.
  process.once('beforeExit', (): void => process.exit());

  // Only a run that did the command's work shows which code it needs.
  const isTypical = exitCode <= EXIT_CODES.failed && !args.some((arg) => arg === '-h' || arg === '--help');
  if (isTypical) commandLine.saveBytecode();
});
