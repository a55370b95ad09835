import { makeFolder } from './folder.ts';

// Shell scripts and modules, which start quickly and need no toolchain.
export const ADD = 'read a b\necho $((a + b))\n';
export const REFERENCE =
  'export default (input: string) => String(input.split(" ").reduce((sum, word) => sum + Number(word), 0));';
export const GENERATOR = 'export default (draw) => draw.integer(0, 9) + " " + draw.integer(0, 999);';

/** A problem of adding two numbers. `yaml` follows the line that names its reference. */
export function sumProblem(yaml: string, files: Record<string, string> = {}) {
  return makeFolder({ 'judgekit.yaml': `reference: ref.ts\n${yaml}\n`, 'ref.ts': REFERENCE, ...files });
}

export function statement(input: string, output: string) {
  return `# Sum\n\n\`\`\`input\n${input}\n\`\`\`\n\n\`\`\`output\n${output}\n\`\`\`\n`;
}
