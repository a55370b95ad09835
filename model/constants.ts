/** The bytes of a text file with each known `{{name}}` replaced by its value. */
export function withConstants(
  bytes: Buffer,
  constants: Readonly<Record<string, string>> | undefined,
): Buffer {
  if (constants === undefined || !bytes.includes('{{') || bytes.includes(0)) return bytes;
  // Latin-1 carries every other byte through unchanged.
  const text = bytes
    .toString('latin1')
    .replace(/\{\{([\w.]+)\}\}/g, (whole: string, name: string): string =>
      Object.hasOwn(constants, name) ? Buffer.from(String(constants[name])).toString('latin1') : whole,
    );
  return Buffer.from(text, 'latin1');
}
