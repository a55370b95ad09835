import type { BuildResult, Hint } from '../../model/program.ts';
import type { BuildJob } from '../job.ts';
import { findLanguage } from '../languages.ts';
import { findOnPath, findProgram } from '../search-path.ts';
import { buildPython, isInstalled } from './build.ts';
import { findPythonToolchain } from './toolchain.ts';

const PYPY_HINT: Hint = {
  verdicts: ['RE', 'MLE'],
  text: "It ran under PyPy, as on this problem's own judge. For CPython, pass --language python.",
};

function addHint(result: BuildResult, hint: Hint): BuildResult {
  if (result.kind !== 'built') return result;
  return { ...result, program: { ...result.program, hints: [...(result.program.hints ?? []), hint] } };
}

async function buildWithCPython(job: BuildJob, reason: string): Promise<BuildResult> {
  const text = `It ran under CPython, as ${reason}. This problem's own judge uses PyPy, which is often much faster.`;
  return addHint(await buildPython(job), { verdicts: ['TLE'], text });
}

/** Takes PyPy where the problem's own judge does, unless the user chose or this PyPy could not run the program. */
export async function buildWithBestPython(job: BuildJob): Promise<BuildResult> {
  const { settings, language, languages } = job;
  if (!settings.prefersPyPy || language.name !== 'python') return buildPython(job);
  if (settings.language !== undefined && findLanguage(languages, settings.language) === language)
    return buildWithCPython(job, '--language asked');

  const pypy = findLanguage(languages, 'pypy');
  if (!pypy.programs.some(findOnPath)) return buildWithCPython(job, 'PyPy is not installed');

  // The PyPy of a distribution is often some versions of the language behind that of a judge.
  const result = await buildPython({ ...job, language: pypy });
  const hasCPython = language.programs.some(findOnPath);
  if (result.kind === 'compile-error')
    return hasCPython ? buildWithCPython(job, 'the installed PyPy does not know its syntax') : result;

  // PyPy may see the packages of the system's CPython, such as numpy, and yet cannot load them.
  if (hasCPython && result.packages?.length) {
    const cpython = await findPythonToolchain(job, findProgram(language));
    const needed = result.packages.find((name): boolean => isInstalled(cpython, name));
    if (needed !== undefined) return buildWithCPython(job, `it imports ${needed}`);
  }
  return addHint(result, PYPY_HINT);
}
