import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { PACKAGE_FOLDER } from '../../../model/locations.ts';
import { makeFolder } from '../../support/folder.ts';
import { enterRoot, WINE_ROOT } from './wine.ts';

// All but the large folder of Windows' own files is copied, so that runs of the suite share no state.
const COPY_PREFIX = `cd "$WINEPREFIX"
cp -a /prefix/*.reg /prefix/.update-timestamp /prefix/dosdevices .
mkdir drive_c
cp -a /prefix/drive_c/users /prefix/drive_c/Program* drive_c
ln -s /prefix/drive_c/windows drive_c/windows`;

/** Packs the built product, and installs it as npm would on Windows. */
async function installPackage() {
  const cwd = makeFolder({ 'package.json': '{"private":true}' });
  const { stdout: tarball } = await execa({ cwd })`npm pack --silent --ignore-scripts ${PACKAGE_FOLDER}`;
  const flags = ['--os=win32', '--cpu=x64', '--ignore-scripts', '--prefer-offline', '--no-audit'];
  await execa({ cwd })`npm install ${flags} ./${tarball.split('\n').at(-1)}`;
  process.env.JUDGEKIT_WINE_PACKAGE = join(cwd, 'node_modules', 'judgekit');
}

async function startWine() {
  await enterRoot(['sh', '-ec', COPY_PREFIX]);
  // What these leave running would hold a pipe open. The server ends by itself after five idle minutes.
  await enterRoot(['wineserver64', '--persistent=300'], { stdio: 'ignore' });
  await enterRoot(['wine64', 'wineboot'], { stdio: 'ignore' });
}

export default async function setup() {
  if (!existsSync(join(WINE_ROOT, 'stamp')))
    throw new Error('These tests need Wine: run .ci/install-wine as root.');

  process.env.WINEPREFIX = makeFolder();
  await Promise.all([installPackage(), startWine()]);
  return async () => {
    await enterRoot(['sh', '-c', 'wineserver64 --kill; wineserver64 --wait']);
  };
}
