/** How many bytes of a function's bytecode run between two looks at whether to optimise it. */
const BUDGET_BYTES = { usual: 66 * 1024, braked: 2 * 1024 * 1024 } as const;

/**
 * Node 20 optimises a function after a few hundred calls. For the code around tiny runs, that takes a quarter of the
 * harness's CPU time over 1,000 cases and wins nothing back. While the brake is on, only far hotter code is optimised.
 * Later Nodes lack the flag.
 *
 * V8 refuses cached bytecode that was made under other flags, so the brake must be off when a job starts and ends.
 */
export class OptimizerBrake {
  #isOn = false;

  set(isOn: boolean): void {
    if (isOn === this.#isOn || !process.versions.node.startsWith('20.')) return;

    this.#isOn = isOn;
    const budgetBytes = isOn ? BUDGET_BYTES.braked : BUDGET_BYTES.usual;
    process.getBuiltinModule('node:v8').setFlagsFromString(`--interrupt-budget=${budgetBytes}`);
  }
}
