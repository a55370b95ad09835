// What a file that is named as a problem stands for.

export function isZipPath(path: string): boolean {
  return /\.(zip|kpp)$/i.test(path);
}

/** A file such as problem.yaml, which stands for its folder. */
export function isSettingsPath(path: string): boolean {
  return /\.(ya?ml|xml|toml)$/i.test(path);
}
