// What the name of a source says about whether it is a solution.
import { basename, extname } from 'node:path';

/** These mark another role wherever they stand, as in `sum_brute` or `genTree`. */
const ROLE_WORD =
  /^(brute|bruteforce|bf|naive|stupid|baoli|slow|ref|reference|gen|generator|datagen|testgen|datamaker|validator|checker|chk|spj|interactor|interacter|grader|scorer|template|tmpl|tpl|testlib|duipai|bak|backup|orig)$/;
/** These may be part of a problem's title, so they count only alone or with a label, as in `check` or `a_val`. */
const LONE_ROLE =
  /^([a-z] )?(check|judge|interact|val|validate|std|generate|rand|random|maker|data|stress|compare|cmp|build|compile|lib|library|util|utils|debug|testing tool|local testing tool)( [a-z])?$/;
const SCRIPT_NAME = /^(run|test|judge|make)[^.]*\.(sh|bash)$/i;
/** Hidden and shared files, copies that editors and file managers leave, and JavaScript's tooling. */
const SIDE_FILE = /^[._#~]|^tempCodeRunnerFile\.|[ (]copy( ?\d+)?\)?\.\w+$|副本|\.(d|config)\.[cm]?[jt]s$/i;

function splitWords(stem: string): string[] {
  return stem
    .replace(/(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])/g, ' ')
    .toLowerCase()
    .split(/\P{L}+/u)
    .filter((word) => word !== '');
}

/** Whether a source's name is not the usual one of another kind of program or of a backup. */
export function hasSolutionName(path: string): boolean {
  const name = basename(path);
  if (SCRIPT_NAME.test(name) || (SIDE_FILE.test(name) && name !== '__main__.py')) return false;

  const words = splitWords(basename(name, extname(name)));
  return !words.some((word) => ROLE_WORD.test(word)) && !LONE_ROLE.test(words.join(' '));
}
