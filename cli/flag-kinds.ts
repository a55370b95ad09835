import type { Options } from 'yargs';

/** A flag with a value, which may itself start with a dash. Given twice, it takes the last. */
export function valued(group: string, describe: string): Options {
  const coerce = (value: string | string[]): string | undefined =>
    Array.isArray(value) ? value.at(-1) : value;
  return { group, describe, type: 'string', nargs: 1, coerce };
}

export function repeatable(group: string, describe: string): Options {
  return { group, describe: `${describe}; may be repeated`, type: 'string', array: true, nargs: 1 };
}

export function switchFlag(group: string, describe: string): Options {
  return { group, describe, type: 'boolean' };
}
