import { loadBundle } from '../cli/compiled-bundle.ts';
import type { Request } from './messages.ts';

const controller = new AbortController();

process.on('disconnect', (): void => controller.abort());
process.on('message', async (request: Request): Promise<void> => {
  if (request.kind === 'abort') return controller.abort();
  const usesCache = (request.options as { cache?: boolean }).cache !== false;
  const engine = loadBundle<typeof import('./engine.ts')>('engine.cjs', `library-${request.job}`, usesCache);
  const report = await engine.exports.serve(request, controller);
  if (report.job !== undefined) engine.saveBytecode();
  process.exit();
});
