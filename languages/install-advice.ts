type Advice = Readonly<Record<'linux' | 'darwin' | 'win32', string>>;

const apt = (name: string): string => `On Debian or Ubuntu, run: sudo apt install ${name}`;
const brew = (name: string): string => `With Homebrew, run: brew install ${name}`;
const winget = (id: string): string => `Run: winget install -e --id ${id}`;
const download = (address: string): string => `Get it from ${address} and put it on PATH.`;

const GCC: Advice = {
  linux: apt('g++'),
  darwin: 'Run: xcode-select --install, and for GCC itself: brew install gcc',
  win32: winget('BrechtSanders.WinLibs.POSIX.UCRT'),
};
const PYTHON: Advice = { linux: apt('python3'), darwin: brew('python'), win32: winget('Python.Python.3.13') };
const MONO: Advice = {
  linux: apt('mono-mcs'),
  darwin: brew('mono'),
  win32: download('https://www.mono-project.com'),
};

/** By the first program of a row. */
const ADVICE: Readonly<Record<string, Advice>> = {
  gcc: GCC,
  'g++': GCC,
  python: PYTHON,
  python3: PYTHON,
  pypy3: { linux: apt('pypy3'), darwin: brew('pypy3'), win32: download('https://pypy.org') },
  javac: {
    linux: apt('default-jdk'),
    darwin: brew('--cask temurin'),
    win32: winget('EclipseAdoptium.Temurin.21.JDK'),
  },
  kotlinc: { linux: apt('kotlin'), darwin: brew('kotlin'), win32: download('https://kotlinlang.org') },
  rustc: { linux: apt('rustc'), darwin: brew('rust'), win32: winget('Rustlang.Rustup') },
  go: { linux: apt('golang-go'), darwin: brew('go'), win32: winget('GoLang.Go') },
  bash: { linux: apt('bash'), darwin: brew('bash'), win32: download('https://gitforwindows.org') },
  mcs: MONO,
  mono: MONO,
  ruby: { linux: apt('ruby'), darwin: brew('ruby'), win32: download('https://rubyinstaller.org') },
  php: { linux: apt('php-cli'), darwin: brew('php'), win32: download('https://www.php.net') },
  fpc: { linux: apt('fp-compiler'), darwin: brew('fpc'), win32: download('https://www.freepascal.org') },
  ocamlopt: { linux: apt('ocaml'), darwin: brew('ocaml'), win32: download('https://ocaml.org') },
  ghc: { linux: apt('ghc'), darwin: brew('ghc'), win32: download('https://www.haskell.org/ghcup') },
};

/** How to get this compiler or interpreter on this system. Null for one that we do not know. */
export function adviseInstalling(
  program: string,
  platform: NodeJS.Platform = process.platform,
): string | null {
  return ADVICE[program]?.[platform === 'darwin' || platform === 'win32' ? platform : 'linux'] ?? null;
}
