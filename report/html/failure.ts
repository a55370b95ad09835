import type { Diagnosed } from '../../model/diagnosis.ts';
import type { CaseResult, Excerpt, FailureDetail } from '../../model/result.ts';
import { formatSize } from '../../model/units.ts';
import { wordCause } from '../cause.ts';
import { type Markup, markup } from '../markup.ts';
import { listSubtestExcerpts, wordSubtest } from '../subtest.ts';
import { differenceRows } from './difference.ts';

/** `tone` is a verdict, or good, bad or unsure. */
export function badge(tone: string, label: string = tone): Markup {
  return markup`<span class="badge ${tone}">${label}</span>`;
}

function describeExtent({ isWhole, totalBytes }: Excerpt): Markup {
  return markup`<small>${totalBytes === 0 ? 'empty' : `${isWhole ? '' : 'part of '}${formatSize(totalBytes)}`}</small>`;
}

// A browser drops a newline right after <pre>. Adding one keeps a text that starts with a blank line whole.
export function textBlock(title: string, text: string | null, note?: Markup): Markup {
  if (!text && note === undefined) return markup``;
  return markup`<h3>${title} ${note}</h3><pre tabindex="0">\n${text}</pre>`;
}

export function excerptBlock(title: string, excerpt: Excerpt | null): Markup {
  return excerpt === null
    ? markup``
    : textBlock(title, excerpt.text.replaceAll('\r\n', '\n'), describeExtent(excerpt));
}

function outputs({ expected, actual }: FailureDetail, firstWrongLine: number | undefined): Markup {
  if (expected === null || actual === null) {
    return markup`${excerptBlock('Expected', expected)}${excerptBlock('Output', actual)}`;
  }
  return markup`<div class="difference" tabindex="0" role="group" aria-label="Expected and output, side by side"><table>
<colgroup><col class="number"><col><col class="number"><col></colgroup>
<thead><tr><th colspan="2">Expected ${describeExtent(expected)}</th><th colspan="2">Output ${describeExtent(actual)}</th></tr></thead>
<tbody>${differenceRows(expected, actual, firstWrongLine)}</tbody></table></div>`;
}

function causeBlock(failure: Diagnosed): Markup {
  const words = wordCause(failure);
  if (words === null) return markup``;

  const { label, sentence, quote } = words;
  if (failure.diagnosis === undefined) return markup`<p class="undiagnosed">${label}: ${sentence}</p>`;
  return markup`<div class="cause"><p><b>${label}:</b> ${sentence}</p>${quote && markup`<pre tabindex="0">${quote}</pre>`}</div>`;
}

function subtestBlock({ subtest }: Diagnosed): Markup {
  if (subtest === undefined) return markup``;

  const blocks = listSubtestExcerpts(subtest).map(([title, excerpt]) => excerptBlock(title, excerpt));
  return markup`<div class="cause"><p><b>${wordSubtest(subtest)}</b></p>${blocks}</div>`;
}

export function failureBody(
  failure: Diagnosed & Pick<CaseResult, 'message' | 'difference'>,
  detail: FailureDetail | undefined,
): Markup {
  const lead = markup`<p class="message">${failure.message}</p>${causeBlock(failure)}${subtestBlock(failure)}`;
  if (detail === undefined) return lead;

  return markup`${lead}
${excerptBlock('Input', detail.input)}${outputs(detail, failure.difference?.line)}
${textBlock('Transcript', detail.transcript)}${textBlock('Stderr', detail.stderr)}
<h3>Run it again</h3><div class="replay"><code>${detail.replay}</code><button type="button" data-copy>Copy</button></div>`;
}
