import { judgekit } from '../support/judgekit.ts';
import { testWith } from '../support/toolchains.ts';
import { testEverydayUse } from './everyday-use.ts';

testEverydayUse(judgekit, testWith('g++', process.platform === 'win32' ? 'python' : 'python3'));
