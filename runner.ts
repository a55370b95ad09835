import { runCommandLine } from './cli/main.ts';

void runCommandLine(process.argv.slice(2)).then((exitCode: number): void => {
  process.exitCode = exitCode;
});
