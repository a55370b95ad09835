/** A token such as a time or a date: numbers with `:`, `/` or `-` between them. */
const FIELDED = /(?<!\S)[:/]*\d+[:/-][\d:/-]*(?!\S)/g;

function readForm(token: string): { form: string; fields: number[] } {
  return { form: token.replace(/\d/g, '0'), fields: token.split(/\D/).map(Number) };
}

/**
 * Validators often only parse a time or a date, and so accept `8:5:61`. This gives a check that keeps such tokens to
 * the widths and ranges that the tests show.
 */
export function learnFields(tests: readonly string[]): (text: string) => boolean {
  const rangesByForm = new Map<string, (readonly [least: number, greatest: number])[]>();
  for (const token of tests.flatMap((text) => text.match(FIELDED) ?? [])) {
    const { form, fields } = readForm(token);
    const ranges = rangesByForm.get(form) ?? [];
    rangesByForm.set(
      form,
      fields.map((field, index) => {
        const [least, greatest] = ranges[index] ?? [field, field];
        return [Math.min(least, field), Math.max(greatest, field)];
      }),
    );
  }

  const isKnown = (token: string): boolean => {
    const { form, fields } = readForm(token);
    const ranges = rangesByForm.get(form) ?? [];
    return fields.every((field, index) => {
      const range = ranges[index];
      return range !== undefined && range[0] <= field && field <= range[1];
    });
  };
  return (text) => rangesByForm.size === 0 || (text.match(FIELDED) ?? []).every(isKnown);
}
