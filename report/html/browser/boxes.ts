// What the boxes of text do: open at the place that matters, and copy.

const COPIED_MS = 2000;

/** A comparison opens at its first difference, and a log at its end. A box can be scrolled only while it shows. */
export function scrollBoxes(scope: ParentNode): void {
  for (const log of scope.querySelectorAll('.log')) log.scrollTop = log.scrollHeight;
  for (const box of scope.querySelectorAll('.difference')) {
    const mark = box.querySelector('.first-wrong mark');
    if (mark === null) continue;
    const distance = mark.getBoundingClientRect().top - box.getBoundingClientRect().top;
    box.scrollTop += distance - box.clientHeight / 2;
  }
}

async function copy(button: HTMLElement): Promise<void> {
  const shown = button.closest('.box')?.querySelector('pre') as HTMLElement;
  const { base64 } = button.dataset;
  const bytes = base64 && Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
  const text = bytes ? new TextDecoder('utf-8', { ignoreBOM: true }).decode(bytes) : shown.textContent;

  button.dataset.label ??= button.textContent;
  try {
    await navigator.clipboard.writeText(text);
    button.textContent = 'Copied';
  } catch {
    // A page that is served over plain HTTP has no clipboard, so the text is left ready to copy by hand.
    getSelection()?.selectAllChildren(shown);
    button.textContent = 'Selected';
  }
  setTimeout(() => button.replaceChildren(button.dataset.label ?? ''), COPIED_MS);
}

export function mountBoxes(): void {
  document.addEventListener('click', ({ target }) => {
    const button = (target as Element).closest<HTMLElement>('button.copy');
    if (button !== null) void copy(button);
  });
  // The event does not bubble.
  document.addEventListener(
    'toggle',
    ({ target }) => target instanceof HTMLDetailsElement && target.open && scrollBoxes(target),
    { capture: true },
  );
}
