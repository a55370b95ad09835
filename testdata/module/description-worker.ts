import { parentPort } from 'node:worker_threads';
import { createDescriptionWriter } from '../../generator/description/generate.ts';
import { validateContent } from '../../generator/description/validate.ts';
import { drawInput } from '../../generator/run.ts';
import type { DescriptionReply, DescriptionRequest } from './protocol.ts';

/** Adds to `handedOver` the memory that the reply can take along without a copy. */
function perform(request: DescriptionRequest, handedOver: ArrayBuffer[]): unknown {
  if (request.kind === 'validate')
    return validateContent(request.description, request.input, request.whitespace);

  const drawn = drawInput(createDescriptionWriter(request.description), request.plan);
  // A small Buffer shares its memory with others.
  if (drawn !== null && drawn.text.length > Buffer.poolSize)
    handedOver.push(drawn.text.buffer as ArrayBuffer);
  return drawn;
}

// An error ends the thread, and the main thread then does that work itself.
parentPort?.on('message', (requests: readonly DescriptionRequest[]): void => {
  const handedOver: ArrayBuffer[] = [];
  const replies = requests.map(
    (request): DescriptionReply => ({ kind: 'done', value: perform(request, handedOver) }),
  );
  parentPort?.postMessage(replies, handedOver);
});
