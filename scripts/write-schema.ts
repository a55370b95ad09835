import { writeFileSync } from 'node:fs';
import { problemJsonSchema } from '../problem/native/schema.ts';

writeFileSync('judgekit.schema.json', `${JSON.stringify(problemJsonSchema(), null, 2)}\n`);
