import type { Diagnosed } from '../../model/diagnosis.ts';
import type { CaseResult, FailureDetail } from '../../model/result.ts';
import { wordCause } from '../cause.ts';
import { type Markup, markup } from '../markup.ts';
import { listSubtestExcerpts, wordSubtest } from '../subtest.ts';
import { commandBlock, excerptBlock, inputBlock, stderrBlock, transcriptBlock } from './blocks.ts';
import { differenceTable } from './difference.ts';

type Failure = Diagnosed & Pick<CaseResult, 'message' | 'difference'>;

function outputs({ expected, actual }: FailureDetail, { difference }: Failure): Markup {
  // Beside an empty output, as after a crash, every line of the answer would be marked to no purpose.
  if (expected === null || actual === null || (actual.totalBytes === 0 && difference === undefined))
    return markup`<div class="texts">${excerptBlock('Expected', expected)}${excerptBlock('Output', actual)}</div>`;
  return differenceTable(expected, actual, difference);
}

export function causeBlock(failure: Diagnosed): Markup {
  const words = wordCause(failure);
  if (words === null) return markup``;

  const { label, sentence, quote } = words;
  if (failure.diagnosis === undefined) return markup`<p class="undiagnosed">${label}: ${sentence}</p>`;
  return markup`<div class="cause"><p><b>${label}:</b> ${sentence}</p>${quote && markup`<pre tabindex="0">${quote}</pre>`}</div>`;
}

function subtestBlock({ subtest }: Diagnosed): Markup {
  if (subtest === undefined) return markup``;

  const blocks = listSubtestExcerpts(subtest).map(([title, excerpt], index) =>
    index === 0 ? inputBlock(excerpt, title) : excerptBlock(title, excerpt),
  );
  return markup`<div class="cause"><p><b>${wordSubtest(subtest)}</b></p><div class="texts">${blocks}</div></div>`;
}

export function failureBody(failure: Failure, detail: FailureDetail | undefined): Markup {
  const reason = markup`<p class="message">${failure.message}</p>${causeBlock(failure)}${subtestBlock(failure)}`;
  if (detail === undefined) return reason;

  return markup`${reason}${inputBlock(detail.input)}${outputs(detail, failure)}
${transcriptBlock(detail.transcript)}${stderrBlock(detail.stderr)}${commandBlock(detail.replay)}`;
}
