import { createReadStream, readdirSync, realpathSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { UserError } from '../util/errors';
import { decodeText, readText } from '../util/read-text';
import { isRecord, listAt, type Manifest, textAt, valueAt } from './manifest';
import { parseYamlDocuments } from './yaml';
import { Budget } from './yaml/limits';

/** To kubectl whatever has `items` is a list, and the bare items of a ConfigMapList are ConfigMaps. */
function itemsOf(document: unknown): readonly unknown[] {
  const [apiVersion, kind] = [textAt(document, 'apiVersion'), textAt(document, 'kind')];
  const items = valueAt(document, 'items');
  if (!kind || !(items === null || Array.isArray(items))) return [document];
  const typed = (item: unknown): unknown =>
    isRecord(item) && !item.apiVersion && !item.kind ? { ...item, apiVersion, kind: kind.replace(/List$/, '') } : item;
  return listAt(items).map(typed).flatMap(itemsOf);
}

/** A hook may have only the start of a name, which then stands for the name. */
function withName(document: unknown): unknown {
  const name = textAt(document, 'metadata', 'generateName');
  if (!name || !isRecord(document) || valueAt(document, 'metadata', 'name')) return document;
  return { ...document, metadata: { ...(document.metadata as object), name } };
}

/** Whether it was written with a `generateName` and no name. */
export function isNameless(manifest: Manifest | undefined): boolean {
  return manifest !== undefined && manifest.metadata.generateName === manifest.metadata.name;
}

function toManifests(documents: readonly unknown[], origin: string, budget: Budget): Manifest[] {
  const objects = documents.flatMap(itemsOf);
  budget.spend('objects', objects.length);
  return objects.map(withName).map((document, index) => {
    const missing = ['apiVersion', 'kind', 'metadata.name'].filter((path) => !textAt(document, ...path.split('.')));
    if (missing.length === 0) return document as Manifest;
    throw new UserError(
      `Object ${index + 1} of ${origin} has no ${missing.join(' or ')} as text. Add it, or move what is no manifest away.`,
    );
  });
}

/** The objects in YAML or JSON text. A `List` gives its items. `origin` names the text in errors. */
export function parseManifests(text: string, origin: string, budget = new Budget(origin)): Manifest[] {
  return toManifests(parseYamlDocuments(text, origin, budget), origin, budget);
}

/** The file itself, or the YAML and JSON files below a folder, in name order. */
export function manifestFilesAt(path: string): string[] {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats) throw new UserError(`${path} does not exist. Name a manifest file or a folder of them.`);
  return stats.isDirectory() ? filesBelow(path, new Set()) : [path];
}

function filesBelow(folder: string, visited: Set<string>): string[] {
  // A link may lead back to a folder above it.
  const real = realpathSync(folder);
  if (visited.has(real)) return [];
  visited.add(real);
  return readdirSync(folder)
    .filter((name) => !name.startsWith('.') && name !== 'node_modules')
    .sort()
    .map((name) => join(folder, name))
    .flatMap((entry) => {
      if (statSync(entry, { throwIfNoEntry: false })?.isDirectory()) return filesBelow(entry, visited);
      return /\.(ya?ml|json)$/i.test(entry) ? [entry] : [];
    });
}

/** One budget for all of the files, which are measured before any is read. */
function budgetFor(files: readonly string[], origin: string): Budget {
  const budget = new Budget(origin);
  for (const file of files) budget.spend('bytes', statSync(file).size);
  return budget;
}

/** The documents of a YAML or JSON file that a user wrote. */
export function readDocuments(file: string): unknown[] {
  const budget = budgetFor([file], file);
  return parseYamlDocuments(readText(file), file, budget);
}

export function readManifests(file: string): Manifest[] {
  return readAllManifests([file], file);
}

/** The objects of files that count as one input, named `origin`. */
export function readAllManifests(files: readonly string[], origin: string): Manifest[] {
  const budget = budgetFor(files, origin);
  return files.flatMap((file) => parseManifests(readText(file), file, budget));
}

/** One missing field is a slip. With two missing it is another kind of file, such as a chart's values. */
function isMeantAsObject(document: unknown): boolean {
  if (Array.isArray(document)) return document.some(isMeantAsObject);
  const isKustomization = textAt(document, 'apiVersion')?.startsWith('kustomize.config.k8s.io/');
  const fields = ['apiVersion', 'kind', 'metadata'].filter((field) => valueAt(document, field) !== undefined);
  return fields.length >= 2 && !isKustomization;
}

export interface ManifestsOfFile {
  readonly origin: string;
  readonly manifests: readonly Manifest[];
}

/** The objects of a file, or of each file below a folder. A folder's other YAML and JSON files are left out. */
export async function readManifestsAt(path: string): Promise<ManifestsOfFile[]> {
  const files = manifestFilesAt(path);
  // A pipe, such as the shell's <(...), does not tell its size.
  if (files[0] === path && !statSync(path).isFile()) return [await readManifestStream(createReadStream(path), path)];
  if (files[0] === path) return [{ origin: path, manifests: readManifests(path) }];
  const budget = budgetFor(files, path);
  return files.flatMap((origin) => {
    const documents = parseYamlDocuments(readText(origin), origin, budget);
    return documents.some(isMeantAsObject) ? { origin, manifests: toManifests(documents, origin, budget) } : [];
  });
}

export async function readManifestStream(stream: AsyncIterable<Buffer>, origin: string): Promise<ManifestsOfFile> {
  const budget = new Budget(origin);
  const chunks: Buffer[] = [];
  for await (const chunk of stream) {
    budget.spend('bytes', chunk.length);
    chunks.push(chunk);
  }
  return { origin, manifests: parseManifests(decodeText(Buffer.concat(chunks), origin), origin, budget) };
}
