import { XMLParser, XMLValidator } from 'fast-xml-parser';
import { readContentText } from '../../../model/content.ts';
import { UserError } from '../../../model/error.ts';
import { displayPath } from '../../../model/locations.ts';

const ATTRIBUTES = '@';
const TEXT = '#text';

/** An element of problem.xml: its attributes, its text, and its children by name. */
export interface Element {
  readonly [ATTRIBUTES]?: Readonly<Record<string, string>>;
  readonly [TEXT]?: string;
}

/** The elements at a path such as `assets/solutions/solution`. */
export function elementsAt(parent: Element | undefined, path: string): Element[] {
  const childrenOf = (element: Element, name: string): Element[] =>
    (element as Readonly<Record<string, Element[]>>)[name] ?? [];
  return path
    .split('/')
    .reduce(
      (parents, name) => parents.flatMap((element) => childrenOf(element, name)),
      parent ? [parent] : [],
    );
}

/** Empty where it is absent, as Polygon itself writes "none". */
export function attributeOf(element: Element | undefined, name: string): string {
  return element?.[ATTRIBUTES]?.[name] ?? '';
}

export function textAt(parent: Element, path: string): string {
  return elementsAt(parent, path)[0]?.[TEXT] ?? '';
}

export function descriptorFault(path: string, cause: string): UserError {
  return new UserError(`${displayPath(path)}: ${cause}`, 'Mend the file, or download the package again.');
}

/** A number of at least 0; null where `text` is empty. */
export function numberIn(path: string, name: string, text: string): number | null {
  if (text === '') return null;
  if (Number(text) >= 0 && Number.isFinite(Number(text))) return Number(text);
  throw descriptorFault(path, `${name} is "${text}", which is not a number.`);
}

/** The `problem` element. */
export function readDescriptor(path: string): Element {
  const text = readContentText({ kind: 'file', path }).trimStart();
  const validity = XMLValidator.validate(text);
  if (validity !== true)
    throw descriptorFault(path, `line ${validity.err.line} is not valid XML. ${validity.err.msg}`);
  // Entities declared there could grow without bound, and Polygon declares none.
  if (text.includes('<!ENTITY')) throw descriptorFault(path, 'it declares entities, which are not read.');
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
    throw descriptorFault(path, `it is not valid XML. ${(error as Error).message}`);
  }
  const [problem] = elementsAt(root, 'problem');
  if (problem === undefined) throw descriptorFault(path, 'it has no <problem> element.');
  return problem;
}
