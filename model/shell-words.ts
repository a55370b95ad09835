import { quote } from 'shlex';

/** PowerShell reads `1e9` and `256MB` as numbers, splits `-a.b` and `-a:b`, and drops `--`. */
const BARE_WORD = /^(--?[a-z][\w=-]*|[1-9]\d{0,8}(m?s)?|0|(?![\d-]|\.\d)[\w.:\\/=-]+)$/i;
/** What PowerShell acts on between double quotes. It takes curly quotes for straight ones. */
const ACTIVE_IN_DOUBLE_QUOTES = /[$`"“”„]|\\$/;

/** Double quotes are preferred, as cmd.exe knows no others. */
export function quoteForPowerShell(word: string): string {
  if (BARE_WORD.test(word)) return word;
  return ACTIVE_IN_DOUBLE_QUOTES.test(word) ? `'${word.replace(/['‘’‚‛]/g, '$&$&')}'` : `"${word}"`;
}

/** One word of a command to paste into the platform's shell. */
export function quoteWord(word: string): string {
  return process.platform === 'win32' ? quoteForPowerShell(word) : quote(word);
}
