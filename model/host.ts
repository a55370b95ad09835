export interface ToolchainStatus {
  /** A row of the language table. */
  readonly language: string;
  readonly extensions: readonly string[];
  readonly executable: string | null;
  readonly version: string | null;
  /** Why it cannot be used, and what to do; null if it can. */
  readonly fault: string | null;
  /** How to install it on this system; null if it can be used, or if we do not know. */
  readonly advice: string | null;
}

/** What `doctor` finds. A missing toolchain does not make it fail. */
export interface HostReport {
  readonly schema: number;
  readonly ok: true;
  readonly version: string;
  readonly node: string;
  readonly platform: string;
  readonly cores: number;
  readonly launcher: {
    readonly name: string;
    /** A trial run shows whether CPU time and memory are measured. */
    readonly measuresCpuTime: boolean;
    readonly measuresMemory: boolean;
    readonly confines: boolean;
    readonly shortfalls: readonly string[];
  };
  readonly cache: {
    readonly folder: string;
    readonly isWritable: boolean;
    readonly sizeBytes: number;
    readonly limitBytes: number;
  };
  readonly languageFile: string;
  readonly toolchains: readonly ToolchainStatus[];
}
