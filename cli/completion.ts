import type { Argv, FallbackCompletionFunction } from 'yargs';

const BEFORE_PROBLEM = ['-p', '-d', '--problem', 'show'];

/** Where this offers nothing, the shell offers files. */
export function withCompletion(parser: Argv, args: readonly string[]): Argv {
  const complete: FallbackCompletionFunction = async (current, _flags, offerUsual, offer): Promise<void> => {
    if (BEFORE_PROBLEM.includes(args.at(-2) ?? '')) {
      offer(
        (await import('../problem/built-in.ts')).builtInNames().filter((name) => name.startsWith(current)),
      );
      return;
    }
    // yargs offers flags even where a file is wanted, and spells -p as --p.
    const isWanted = (word: string): boolean =>
      word.startsWith('-') === current.startsWith('-') && !/^--\w\b(?!-)/.test(word);
    offerUsual((_error, words = []): void => offer(words.filter(isWanted)));
  };
  return parser.completion('completion', 'Print a completion script for bash or zsh', complete);
}
