import type { Programs } from '../cases.ts';

const sum = (text: string) =>
  `${text}.trim().split(/\\s+/).slice(1).reduce((s, word) => s + Number(word), 0)`;
const REQUIRED = sum("require('fs').readFileSync(0, 'utf8')");
const IMPORT = "import { readFileSync } from 'fs';\n";
const IMPORTED = sum("readFileSync('/dev/stdin', 'utf8')");

export const JAVASCRIPT: Programs = {
  sound: {
    'sloppy.js': `s = ${REQUIRED};\nwith (console) log(s + 010 - 8);\nreturn;`,
    'lines.js': `let text = '';\nrequire('readline').createInterface({ input: process.stdin }).on('line', (line) => text += line + ' ').on('close', () => console.log(${sum('text')}));`,
    'awaits.mjs': `let text = '';\nfor await (const chunk of process.stdin) text += chunk;\nconsole.log(${sum('text')});`,
    'optional.js': `if (process.env.LOCAL) require('./debug.js');\nconst s = ${REQUIRED};\nif (s === 0.5) s = 0;\nif (require.main === module) console.log(s);`,
    'own_files.js': {
      'own_files.js': `process.on('exit', () => console.log(require('./sum') + Number(require('fs').readFileSync(__dirname + '/zero.txt'))));`,
      'sum.js': `module.exports = ${REQUIRED};`,
      'zero.txt': '0',
    },
    'scratch_file.js': `const fs = require('fs');\nfs.appendFileSync('notes', String(${REQUIRED}));\nconsole.log(fs.readFileSync('notes', 'utf8'));`,
  },
  broken: {
    'too_early.js': `function main() { console.log(${REQUIRED} + (zero | 0)); }\nmain();\nlet zero = 0;`,
    'undeclared.mjs': `${IMPORT}s = ${IMPORTED};\nconsole.log(s);`,
    'no_ending.mjs': {
      'no_ending.mjs': "import { s } from './sum';\nconsole.log(s);",
      'sum.js': `exports.s = ${REQUIRED};`,
    },
    'require_in_module.mjs': `console.log(${REQUIRED});`,
    'rejected.js': `const s = ${REQUIRED};\nconsole.log(s | 0);\nif (s < 0) Promise.reject(new Error('negative'));`,
    'syntax.js': `console.log(${REQUIRED};`,
  },
};

export const TYPESCRIPT: Programs = {
  sound: {
    'typed.ts': `${IMPORT}enum Start { Zero }\nclass Total { constructor(readonly value: number) {} }\nconsole.log(new Total(Start.Zero + ${IMPORTED}).value);`,
    'awaits.mts': `${IMPORT}const s: number = await Promise.resolve(${IMPORTED});\nconsole.log(s);`,
    'own_module.ts': {
      'own_module.ts': "import { s } from './sum';\nconsole.log(s);",
      'sum.ts': `${IMPORT}export const s: number = ${IMPORTED};`,
    },
  },
  broken: {
    'too_early.ts': `${IMPORT}function main(): void { console.log(${IMPORTED} + (zero | 0)); }\nmain();\nconst zero: number = 0;`,
    'exit_code.ts': `${IMPORT}const s: number = ${IMPORTED};\nconsole.log(s);\nprocess.exitCode = s < 0 ? 1 : 0;`,
    'syntax.ts': 'const s: = 1;',
  },
};
