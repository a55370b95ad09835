import type { Programs } from '../cases.ts';

const READ = '#!/bin/bash\nread n\nread -a numbers\nfor x in "$'.concat(
  '{numbers[@]}"; do s=$((s + x)); done\n',
);

export const SHELL: Programs = {
  sound: {
    'plain.sh': `${READ}echo $s`,
    'pipeline.sh': `#!/bin/bash\necho $(($(tail -n 1 /dev/stdin | tr ' ' +)))`,
    'trap.sh': `${READ}trap 'echo $s' EXIT`,
    'scratch_file.sh': `${READ}echo $s >> notes\ncat <(cat notes) > "$(mktemp)"\ncat <<< "$(cat notes)"`,
    'sourced.sh': { 'sourced.sh': '#!/bin/bash\n. "$(dirname "$0")/lib.sh"\necho $s', 'lib.sh': READ },
  },
  broken: {
    'last_status.sh': `${READ}echo $s\n[ $s -lt 0 ] && echo negative >&2`,
    'subshell.sh': '#!/bin/bash\ns=0\ntail -n 1 | for x in $(cat); do s=$((s + x)); done\necho $s',
    'killed.sh': `${READ}echo $s\nkill $$`,
    'no_command.sh': `${READ}set -e\nprnt $s\necho $s`,
  },
};
