import { openCache } from '../cache/store.ts';
import { withWorkFolder } from '../execution/work-folder.ts';
import { surveyToolchains } from '../languages/survey.ts';
import { type StarterLanguage, writeStarterProblem } from '../problem/formats/judgekit/starter.ts';

/** What setters write and `mutate` can change, best first. */
const PREFERRED_LANGUAGES: readonly StarterLanguage[] = ['cpp', 'python'];

/** The problem must pass `verify` here, so without those toolchains it takes the language that needs only Node. */
async function chooseLanguage(workFolder: string): Promise<StarterLanguage> {
  const cache = openCache({ enabled: true, workFolder });
  for (const language of PREFERRED_LANGUAGES) {
    const [toolchain] = await surveyToolchains(cache, workFolder, language);
    if (toolchain?.fault === null) return language;
  }
  return 'typescript';
}

/** Resolves to the paths that it wrote. */
export async function initProblem(folder: string, signal: AbortSignal): Promise<string[]> {
  const language = await withWorkFolder(chooseLanguage);
  signal.throwIfAborted();
  return writeStarterProblem(folder, language);
}
