// Names for what `listen` writes. They hold only ASCII letters, digits and dashes, so any system and shell takes them.
import { isBuiltInName } from '../../problem/built-in.ts';

const LONGEST_FOLDER_NAME = 24;
const MOST_WORDS = 3;

const WINDOWS_DEVICE = /^(con|prn|aux|nul|com\d|lpt\d)$/i;
/** judgekit would take a folder of such a name for a part of a problem, or the word for a request for help. */
const MEANINGFUL_NAME =
  /^(tests?|samples?|(in|out)(puts?)?|solutions|regressions|(test)?data|submissions|generators|venv|help)$/;

const TITLE_LEAD = /^(?:(?:Problem|Task) |# ?)/;
/** `A. Title`, `C1 - Title`, `Ex - Title`, `M: Title`, `1000.Title`; but not `A + B`, `A.M.` or `2.5D`. */
const TITLE_INDEX = /^(?:([A-Z]\d{0,6}|Ex)(?:[.)] | - | ?:)|(\d{1,6})(?:\.(?!\d)| - |:))/;
/** `/problem/A`, `#problem/C1`, `/tasks/abc300_a`. */
const URL_INDEX = /[/#](?:problems?|tasks?)\/(?:[\w-]+[/_])?([a-z]\d?)\/?(?:[?#]|$)/i;

export function isClassName(name: string): boolean {
  return /^[A-Z]\w{0,63}$/.test(name) && !WINDOWS_DEVICE.test(name);
}

/** The problem's letter or number in its contest, in lower case. */
export function findIndex(title: string, url: string): string | null {
  const [, letter, number] = TITLE_INDEX.exec(title.normalize('NFKC').replace(TITLE_LEAD, '')) ?? [];
  return (letter ?? URL_INDEX.exec(url)?.[1] ?? number)?.toLowerCase() ?? null;
}

function listWords(text: string): string[] {
  const unaccented = text.normalize('NFKD').replace(/[\p{M}'’]/gu, '');
  return unaccented.toLowerCase().match(/[a-z\d]+/g) ?? [];
}

function shortenTitle(title: string): string {
  const words = listWords(title).slice(0, MOST_WORDS);
  while (words.length > 1 && words.join('-').length > LONGEST_FOLDER_NAME) words.pop();
  return words.join('-');
}

/** For a title with no Latin letters: the address's `id`, else its last word with a digit, which is mostly its number. */
function findNumber(url: string): string | undefined {
  const path = url.replace(/^\w+:\/\/[^/]*/, '').replace(/%[\da-f]{2}/gi, ' ');
  const [, id] = /[?&](?:p|problem_?)?id=(\d+)/i.exec(path) ?? [];
  return id ?? listWords(path).findLast((word) => /\d/.test(word));
}

export function nameFolder(title: string, url: string): string {
  const chosen = findIndex(title, url) ?? (shortenTitle(title) || findNumber(url) || 'problem');
  const name = chosen.slice(0, LONGEST_FOLDER_NAME);
  const isReserved = WINDOWS_DEVICE.test(name) || MEANINGFUL_NAME.test(name) || isBuiltInName(name);
  return isReserved ? `${name}-problem` : name;
}
