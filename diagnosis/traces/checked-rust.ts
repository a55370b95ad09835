/**
 * How Rust is built and run again. A plain build wraps around in silence, and a panic inside the standard library
 * names the user's line only in a backtrace. The flags follow the user's, and the variables join the program's.
 */
export const CHECKED_RUST: {
  readonly flags: readonly string[];
  readonly environment: Readonly<Record<string, string>>;
} = {
  flags: ['-Coverflow-checks=on', '-Cdebuginfo=1', '-Cstrip=none'],
  environment: { RUST_BACKTRACE: '1' },
};
