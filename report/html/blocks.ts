// The small parts from which every kind of report is built.
import { printable } from '../../model/printable.ts';
import type { Excerpt } from '../../model/result.ts';
import { formatSize } from '../../model/units.ts';
import { type Markup, markup } from '../markup.ts';

/** `tone` is a verdict, or good, bad, unsure or intended. */
export function badge(tone: string, label: string = tone): Markup {
  return markup`<span class="badge ${tone}">${label}</span>`;
}

export function card(title: string, body: Markup): Markup {
  return markup`<section><h2>${title}</h2><div class="card"><div class="body">${body}</div></div></section>`;
}

/** A table that scrolls sideways on a narrow screen. */
export function scrollingTable(label: string, table: Markup, className = ''): Markup {
  return markup`<div class="card scroll ${className}" tabindex="0" role="group" aria-label="${label}">${table}</div>`;
}

export function describeExtent({ isWhole, totalBytes }: Excerpt): Markup {
  return markup`<small>${totalBytes === 0 ? 'empty' : `${isWhole ? '' : 'part of '}${formatSize(totalBytes)}`}</small>`;
}

export function isCutAtEnd({ isWhole, reachesEnd }: Excerpt): boolean {
  return !isWhole && !reachesEnd;
}

// A browser drops a newline right after <pre>. Adding one keeps a text that starts with a blank line whole.
function box(heading: Markup, content: Markup | string, className = '', button?: Markup): Markup {
  return markup`<div class="box"><div class="label"><h3>${heading}</h3>${button}</div><pre tabindex="0" class="${className}">\n${content}</pre></div>`;
}

/** The page shows control codes as escapes, so the button carries a text that has any. */
function copyButton(text: string, label: string, what: string): Markup {
  const exact = printable(text) !== text && markup` data-base64="${Buffer.from(text).toString('base64')}"`;
  return markup`<button type="button" class="copy" aria-label="${label}: ${what}"${exact}>${label}</button>`;
}

export function textBlock(title: string, text: string): Markup {
  return text === '' ? markup`` : box(markup`${title}`, text);
}

export function commandBlock(command: string): Markup {
  return box(markup`Run it again`, command, 'command', copyButton(command, 'Copy', 'the command'));
}

function excerptBox(title: string, excerpt: Excerpt, button?: Markup): Markup {
  const heading = markup`${title} ${describeExtent(excerpt)}`;
  const className = [button && 'input', isCutAtEnd(excerpt) && 'cut'].filter(Boolean).join(' ');
  return box(heading, excerpt.text.replaceAll('\r\n', '\n'), className, button);
}

export function excerptBlock(title: string, excerpt: Excerpt | null): Markup {
  return excerpt === null ? markup`` : excerptBox(title, excerpt);
}

export function inputBlock(excerpt: Excerpt | null, title = 'Input'): Markup {
  if (excerpt === null) return markup``;
  const label = excerpt.isWhole ? 'Copy' : 'Copy this part';
  return excerptBox(title, excerpt, copyButton(excerpt.text, label, title.toLowerCase()));
}

/** A log opens at its end, where the cause usually is. */
export function stderrBlock(stderr: string): Markup {
  return stderr === '' ? markup`` : box(markup`Stderr`, stderr, 'log');
}

export function transcriptBlock(transcript: string | null): Markup {
  if (!transcript) return markup``;

  const legend = markup`<small class="legend"><span><code>&gt;</code> sent to the solution</span> <span class="reply"><code>&lt;</code> written by the solution</span></small>`;
  const turns = transcript
    .split(/((?:^< .*\n?)+)/m)
    .map((turn, index) => (index % 2 === 1 ? markup`<span class="reply">${turn}</span>` : markup`${turn}`));
  return box(markup`Transcript ${legend}`, markup`${turns}`, 'log');
}
