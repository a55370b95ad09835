import { XMLParser, XMLValidator } from 'fast-xml-parser';
import { UserError } from '../../../model/error.ts';
import { displayPath } from '../../../model/locations.ts';
import { readTextFile } from '../../../model/text-file.ts';

const ATTRIBUTES = '@';
const TEXT = '#text';

/** An element of problem.xml: its attributes, its text, and its children by name. */
export interface Element {
  readonly [ATTRIBUTES]?: Readonly<Record<string, string>>;
  readonly [TEXT]?: string;
}

/** The elements at a path such as `assets/solutions/solution`. */
export function elementsAt(parent: Element | undefined, path: string): Element[] {
  const listChildren = (element: Element, name: string): Element[] =>
    (element as Readonly<Record<string, Element[]>>)[name] ?? [];
  return path
    .split('/')
    .reduce(
      (parents, name) => parents.flatMap((element) => listChildren(element, name)),
      parent ? [parent] : [],
    );
}

/** Returns '' for a missing attribute, which is also how Polygon writes one that has no value. */
export function readAttribute(element: Element | undefined, name: string): string {
  return element?.[ATTRIBUTES]?.[name] ?? '';
}

/** The attributes and the children of an element, by name. */
export function listParts({ [ATTRIBUTES]: attributes, [TEXT]: _, ...children }: Element): object {
  return { ...attributes, ...children };
}

export function textAt(parent: Element, path: string): string {
  return elementsAt(parent, path)[0]?.[TEXT] ?? '';
}

export function descriptorError(path: string, cause: string): UserError {
  return new UserError(`${displayPath(path)}: ${cause}`, 'Mend the file, or download the package again.');
}

/** Parses a number of at least 0. Empty text gives null. */
export function parseNumber(path: string, name: string, text: string): number | null {
  if (text === '') return null;
  if (Number(text) >= 0 && Number.isFinite(Number(text))) return Number(text);
  throw descriptorError(path, `${name} is "${text}", which is not a number.`);
}

/** Parses problem.xml and returns its `<problem>` element. */
export function readDescriptor(path: string): Element {
  const text = readTextFile(path).trimStart();
  const validity = XMLValidator.validate(text);
  if (validity !== true)
    throw descriptorError(path, `line ${validity.err.line} is not valid XML. ${validity.err.msg}`);
  // Declared entities can expand without bound, and Polygon never declares any.
  if (text.includes('<!ENTITY')) throw descriptorError(path, 'it declares entities, which are not read.');

  const parser = new XMLParser({
    ignoreAttributes: false,
    attributeNamePrefix: '',
    attributesGroupName: ATTRIBUTES,
    alwaysCreateTextNode: true,
    parseTagValue: false,
    htmlEntities: true,
    isArray: (_name: string, _path: unknown, _isLeaf: boolean, isAttribute: boolean): boolean => !isAttribute,
  });

  let root: Element;
  try {
    root = parser.parse(text);
  } catch (error) {
    // The validator lets some faults through, such as an open quote in the declaration.
    throw descriptorError(path, `it is not valid XML. ${(error as Error).message}`);
  }

  const [problem] = elementsAt(root, 'problem');
  if (problem === undefined) throw descriptorError(path, 'it has no <problem> element.');
  return problem;
}
