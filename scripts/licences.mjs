import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

const PACKAGE_FOLDER = /^.*node_modules[\\/](?:@[^\\/]+[\\/])?[^\\/]+/;
const LICENCE_FILE = /^(licen[cs]e|copying|notice)/i;

function quoteLicence(folder) {
  const { name, version, license, author } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
  const texts = readdirSync(folder)
    .filter((file) => LICENCE_FILE.test(file))
    .map((file) => readFileSync(join(folder, file), 'utf8').trim());
  if (texts.length === 0 && license === undefined) throw new Error(`${name} is bundled, and has no licence.`);

  const stated = `Its package states the licence ${license}, and the author ${author?.name ?? author}.`;
  return `== ${name} ${version} ==\n\n${texts.join('\n\n') || stated}\n`;
}

/** The licence of each package that one of these files belongs to. Few packages repeat it in a comment. */
export function gatherLicences(sourcePaths) {
  const folders = new Set(sourcePaths.flatMap((path) => PACKAGE_FOLDER.exec(path)?.[0] ?? []));
  const licences = [...new Set([...folders].map(quoteLicence))].sort();
  return ['The files in this folder include code from these packages.\n', ...licences].join('\n');
}
