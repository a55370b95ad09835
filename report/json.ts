// JSON.stringify leaves these alone: terminal controls, bidi overrides, and the `##[` of a CI log command.
const UNSAFE = /[\u007f-\u009f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069]|#(?=#(?:vso)?\[)/g;

export function escapeJsonCharacter(character: string): string {
  return `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
}

export function renderJson(report: object): string {
  return `${JSON.stringify(report).replace(UNSAFE, escapeJsonCharacter)}\n`;
}
