import { pathToFileURL } from 'node:url';

// Stands for `import.meta.url` in the CommonJS bundles.
export const importMetaUrl = pathToFileURL(__filename).href;
