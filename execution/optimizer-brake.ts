const RUNS_BEFORE_BRAKING = 32;
/** How many bytes of a function's bytecode run between two looks at whether to optimise it. */
const BUDGET_BYTES = { usual: 66 * 1024, braked: 2 * 1024 * 1024 } as const;

function setBudget(bytes: number): void {
  process.getBuiltinModule('node:v8').setFlagsFromString(`--interrupt-budget=${bytes}`);
}

/**
 * Node 20 optimises a function after a few hundred calls. For the code around each run, which mostly waits for the
 * kernel, that takes a quarter of the harness's CPU time over 1,000 cases and wins nothing back. So once there have
 * been many runs, only hotter code is optimised, such as the comparison's loops. Later Nodes lack the flag.
 *
 * V8 refuses cached bytecode that was made under other flags. So a short job never brakes, and the flag is put back.
 */
export class OptimizerBrake {
  #runCount = 0;
  #isOn = false;

  noteRun(): void {
    if (++this.#runCount !== RUNS_BEFORE_BRAKING || !process.versions.node.startsWith('20.')) return;

    this.#isOn = true;
    setBudget(BUDGET_BYTES.braked);
  }

  release(): void {
    if (this.#isOn) setBudget(BUDGET_BYTES.usual);
    this.#isOn = false;
  }
}
