import type { PlantedBug } from './bug.ts';
import { ARRAY_BUGS, MATRIX_BUGS, STRING_BUGS } from './sequences.ts';
import { GRAPH_BUGS, MULTI_TEST_BUGS, QUERY_BUGS, TREE_BUGS } from './structures.ts';

export const PLANTED_BUGS: readonly PlantedBug[] = [
  ...ARRAY_BUGS,
  ...STRING_BUGS,
  ...MATRIX_BUGS,
  ...TREE_BUGS,
  ...GRAPH_BUGS,
  ...QUERY_BUGS,
  ...MULTI_TEST_BUGS,
];
