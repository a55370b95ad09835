import { writeFileSync } from 'node:fs';
import { problemJsonSchema } from '../problem/formats/judgekit/schema.ts';

writeFileSync('judgekit.schema.json', `${JSON.stringify(problemJsonSchema(), null, 2)}\n`);
