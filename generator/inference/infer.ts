import { UserError } from '../../model/error.ts';
import { parseDescription } from '../description/parse.ts';
import type { Description } from '../description/syntax.ts';
import { validateAgainst } from '../description/validate.ts';
import { findLayout } from './find-layout.ts';
import type { Step } from './layout.ts';
import { Survey } from './survey.ts';
import { Tokens } from './tokens.ts';
import { writeDescription } from './write.ts';

/** An input is read anew each time that it is needed, so that a large package is never in memory at once. */
export interface ExampleInput {
  readonly name: string;
  readonly sizeBytes: number;
  readonly read: () => Uint8Array;
}

interface Departure {
  readonly input: ExampleInput;
  /** From 1. */
  readonly line: number;
}

export type Inference =
  | { readonly kind: 'described'; readonly description: string }
  /** `start` is a description to start from, which fits some of the inputs if any was found. */
  | ({ readonly kind: 'failed'; readonly start: string } & Departure);

const SMALL_BYTES = 16 * 1024;
const MOST_SMALL_INPUTS = 16;
/** How often an input that departs from the layout may join those that the layout is found from. */
const MOST_RETRIES = 5;
const PLAIN_START = 'n:1..1000\na[n]:1..1e9';

function failAtStart([first]: readonly ExampleInput[]): Inference {
  return { kind: 'failed', input: first as ExampleInput, line: 1, start: PLAIN_START };
}

function surveyAll(steps: readonly Step[], inputs: readonly ExampleInput[]): Survey | Departure {
  const survey = new Survey(steps);
  for (const input of inputs) {
    const line = survey.add(new Tokens(input.read()));
    if (line !== null) return { input, line };
  }
  return survey;
}

function tryParse(text: string | null): Description | null {
  try {
    return text === null ? null : parseDescription(text);
  } catch (error) {
    if (error instanceof UserError) return null;
    throw error;
  }
}

function findRejected(description: Description, inputs: readonly ExampleInput[]): Departure | null {
  for (const input of inputs) {
    const validation = validateAgainst(description, input.read(), 'loose');
    if (validation.kind === 'invalid') return { input, line: validation.line };
  }
  return null;
}

/** The description of a survey, but only if each input passes it. */
function describeSurvey(survey: Survey, inputs: readonly ExampleInput[], areSamples: boolean): Inference {
  let failure = failAtStart(inputs);
  for (const isCautious of [false, true]) {
    const description = tryParse(writeDescription(survey, { areSamples, isCautious }));
    if (description === null) continue;

    const rejected = findRejected(description, inputs);
    if (rejected === null) return { kind: 'described', description: description.text };
    failure = { kind: 'failed', ...rejected, start: description.text };
  }
  return failure;
}

/** Blames the first input that lacks the layout which most of them have. */
function explainFailure(inputs: readonly ExampleInput[], areSamples: boolean): Inference {
  const tokens = inputs.map((input) => new Tokens(input.read()));
  const [best] = tokens
    .slice(0, MOST_RETRIES)
    .flatMap((one, index) => [[one], tokens.slice(index, index + 2)])
    .map(findLayout)
    .filter((steps) => steps !== null)
    .map((steps) => ({
      steps,
      fitting: inputs.filter((_, index) => new Survey(steps).add(tokens[index] as Tokens) === null),
    }))
    .sort((left, right) => right.fitting.length - left.fitting.length);
  if (best === undefined) return failAtStart(inputs);

  const partial = surveyAll(best.steps, best.fitting);
  const start = partial instanceof Survey ? describeSurvey(partial, best.fitting, areSamples) : null;
  const whole = surveyAll(best.steps, inputs);
  const departure = whole instanceof Survey ? { input: inputs.at(-1) as ExampleInput, line: 1 } : whole;
  return {
    kind: 'failed',
    ...departure,
    start: start?.kind === 'described' ? start.description : PLAIN_START,
  };
}

/**
 * Infers a description that every one of the inputs passes. There must be at least one. `areSamples` says that they
 * do not show how large an input may be.
 */
export function inferDescription(given: readonly ExampleInput[], areSamples: boolean): Inference {
  const inputs = given.toSorted((left, right) => left.sizeBytes - right.sizeBytes);
  const small = inputs.filter(({ sizeBytes }, index) => index < 2 || sizeBytes <= SMALL_BYTES);
  const stride = Math.ceil(small.length / MOST_SMALL_INPUTS);
  const chosen = small.filter((_, index) => index % stride === 0);

  for (let retry = 0; retry <= MOST_RETRIES; retry++) {
    const steps = findLayout(chosen.map((input) => new Tokens(input.read())));
    if (steps === null) break;

    const surveyed = surveyAll(steps, inputs);
    if (surveyed instanceof Survey) return describeSurvey(surveyed, inputs, areSamples);
    if (chosen.includes(surveyed.input)) break;
    chosen.push(surveyed.input);
  }
  return explainFailure(chosen, areSamples);
}
