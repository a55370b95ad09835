import fc from 'fast-check';

const PIECES = [...'a1 :"\'题é😀', ':7:', ' (disc 2)', ', line 3', '\\', '\\x41', '\\Uffffffff'];

/** The name of a file or a folder, with pieces that look like a tool's own marks. */
export const oddName = fc.string({ unit: fc.constantFrom(...PIECES), minLength: 1, maxLength: 5 });
