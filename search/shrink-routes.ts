import type { Slot } from '../execution/launcher.ts';
import { createDescriptionGenerator } from '../generator/description/generate.ts';
import { readIntoDraws } from '../generator/description/validate.ts';
import { type Drawn, type DrawPlan, drawInput } from '../generator/run.ts';
import { shrinkDraws } from '../generator/shrink/draws.ts';
import type { ShrinkJudge } from '../generator/shrink/progress.ts';
import { shrinkText } from '../generator/shrink/text.ts';
import { readContentText } from '../model/content.ts';
import type { DrawnAttempt } from './draw-attempt.ts';
import type { Examiner } from './examiner.ts';

/** `isDescribed` says that the description made the candidate. */
type MakeTester = (isDescribed: boolean) => ShrinkJudge;

/** Null where this route does not lead through the input. */
type Route = (text: string) => Promise<string | null>;

/** Starts from what the route itself makes of the input, which may differ from it in whitespace or by chance. */
async function shrinkFrom(
  text: string,
  plan: DrawPlan,
  redraw: (plan: DrawPlan) => Promise<Drawn | null>,
  tester: ShrinkJudge,
): Promise<string | null> {
  const start = await redraw(plan);
  if (start?.record === undefined || (start.text !== text && !(await tester.fails(start.text)))) return null;
  return shrinkDraws({ text: start.text, record: start.record }, redraw, tester);
}

/**
 * Shrinks along every route that keeps candidates valid: the description, the generator's draws, and bare text
 * under a validator. Null where there is none. `keepsToDraws` is for a group whose rules only its generator knows.
 */
export async function shrinkAlongRoutes(
  examiner: Examiner,
  slot: Slot,
  input: string,
  drawn: DrawnAttempt | null,
  makeTester: MakeTester,
  keepsToDraws = false,
): Promise<string | null> {
  const { judge } = examiner;
  const description = await judge.tools.parseDescription();
  const throughDescription: Route = async (text) => {
    if (description === null) return null;
    const read = readIntoDraws(description, text);
    if (read.kind === 'invalid') return null;
    const generate = createDescriptionGenerator(description);
    const redraw = async (plan: DrawPlan): Promise<Drawn | null> => drawInput(generate, plan);
    return shrinkFrom(text, { kind: 'replay', record: read.record }, redraw, makeTester(true));
  };
  const throughDraws: Route = async (text) => {
    if (drawn === null) return null;
    const redraw = async (plan: DrawPlan): Promise<Drawn | null> => {
      const generated = await examiner.generate(slot, drawn.recipe, plan);
      return generated.kind === 'generated'
        ? { text: readContentText(generated.input), record: generated.record }
        : null;
    };
    return shrinkFrom(text, { ...drawn.plan, isRecorded: true }, redraw, makeTester(false));
  };
  const throughText: Route = async (text) =>
    judge.problem.validators.length === 0 ? null : shrinkText(text, makeTester(false));

  if (keepsToDraws) return throughDraws(input);

  // A module knows the structure behind its input, which the description may not.
  const isFromModule = drawn?.recipe.kind === 'generator' && drawn.args === undefined;
  const first = isFromModule ? await throughDraws(input) : null;
  const described = await throughDescription(first ?? input);
  if (described !== null) return described;
  const second = isFromModule ? first : await throughDraws(input);
  return (await throughText(second ?? input)) ?? second;
}
