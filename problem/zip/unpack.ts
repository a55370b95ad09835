import { closeSync, existsSync, mkdirSync, openSync, readdirSync, realpathSync, symlinkSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { errorCode, UserError } from '../../model/error.ts';
import { displayPath, isWithin } from '../../model/locations.ts';
import { listZipEntries, openArchive, type ZipEntry } from './entries.ts';
import { extractFile, isSmall, type OpenZip, readSmallEntry } from './extract.ts';

/** Links are made last, so that nothing is ever written through one. */
async function makeLinks(zip: OpenZip, links: readonly ZipEntry[], root: string): Promise<void> {
  const refusal = ({ name }: ZipEntry): UserError =>
    new UserError(
      `${displayPath(zip.path)}: the link ${name} leads outside the archive.`,
      'Pack the file that it leads to in its place.',
    );

  for (const link of links) {
    if (!isSmall(link)) throw refusal(link);
    const path = join(root, link.name);
    const target = String(await readSmallEntry(zip, link));
    if (!isWithin(resolve(dirname(path), target), root)) throw refusal(link);
    symlinkSync(target, path);
  }

  // Two links that each stay inside can lead outside together.
  for (const link of links) {
    const path = join(root, link.name);
    if (existsSync(path) && !isWithin(realpathSync.native(path), root)) throw refusal(link);
  }
}

async function extractAll(zip: OpenZip, root: string): Promise<void> {
  const entries = await listZipEntries(zip.archive, displayPath(zip.path));
  const folders = new Set(entries.map(({ name, kind }) => (kind === 'folder' ? name : dirname(name))));
  for (const folder of folders) mkdirSync(join(root, folder), { recursive: true });

  for (const entry of entries) {
    if (entry.kind === 'file' || entry.kind === 'executable')
      await extractFile(zip, entry, join(root, entry.name));
  }

  const links = entries.filter(({ kind }) => kind === 'link');
  await makeLinks(zip, links, root);
}

/**
 * Turns an error into a message about the archive. A system error, such as a full disk, keeps its own
 * message.
 */
function explainUnpackError(error: unknown, path: string, root: string): unknown {
  if (error instanceof UserError || !(error instanceof Error)) return error;

  if (errorCode(error) === 'EEXIST' || errorCode(error) === 'ENOTDIR') {
    const { dest, path: source } = error as { dest?: string; path?: string };
    return new UserError(
      `${displayPath(path)} holds two entries at ${(dest ?? source ?? '').slice(root.length + 1)}.`,
      'Pack it again with one of them.',
    );
  }

  if ('syscall' in error) return error;

  return new UserError(
    `${displayPath(path)} is cut short, damaged or not a zip (${error.message.replace(/\. .*/s, '')}).`,
    'Download or pack it again.',
  );
}

/**
 * Steps into a folder that is the only entry, because people often zip a problem's folder and not its
 * contents.
 */
function unwrap(folder: string): string {
  const [only, other] = readdirSync(folder, { withFileTypes: true });
  return only?.isDirectory() && other === undefined ? unwrap(join(folder, only.name)) : folder;
}

/**
 * Unpacks into the new folder `root`, whose links must be resolved, and returns the folder that holds the
 * problem.
 */
export async function unpackZip(path: string, root: string): Promise<string> {
  mkdirSync(root, { recursive: true });
  const descriptor = openSync(path, 'r');
  try {
    await extractAll({ path, descriptor, archive: await openArchive(descriptor) }, root);
  } catch (error) {
    throw explainUnpackError(error, path, root);
  } finally {
    closeSync(descriptor);
  }

  return unwrap(root);
}
