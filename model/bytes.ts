const BOM = Buffer.from('\uFEFF');

/** The same memory, with the methods of a Buffer. */
export function asBuffer(bytes: Uint8Array): Buffer {
  return Buffer.isBuffer(bytes) ? bytes : Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
}

/** The length of the byte order mark that starts UTF-8 text, or 0. */
export function countBomBytes(bytes: Uint8Array): number {
  return bytes[0] === BOM[0] && bytes[1] === BOM[1] && bytes[2] === BOM[2] ? BOM.length : 0;
}

export function dropBom(bytes: Uint8Array): Buffer {
  return asBuffer(bytes).subarray(countBomBytes(bytes));
}
