import { displayPath } from '../../model/locations.ts';
import { formatCount, formatDuration, formatSize } from '../../model/units.ts';
import type { ListenEvent, ReceivedEvent } from './events.ts';

function describeProblem(event: ReceivedEvent): string[] {
  const { folder, solution, name, limits, files, notices } = event;
  const facts = event.new
    ? [
        formatCount(event.samples, 'sample'),
        limits.cpuMs && formatDuration(limits.cpuMs),
        limits.memoryBytes && formatSize(limits.memoryBytes),
        files.input && `reads ${files.input}`,
        files.output && `writes ${files.output}`,
      ]
    : ['received before', solution === null ? 'left as it is' : 'template added'];

  return [
    `${solution ?? `${folder}/`}  ${name}  (${facts.filter(Boolean).join(', ')})`,
    ...notices.map((notice) => `  ${notice}`),
  ];
}

/** The lines that tell a person of an event. */
export function describeEvent(event: ListenEvent): string[] {
  switch (event.type) {
    case 'listening':
      return [
        ...event.takenPorts.map((port) => `Port ${port} is taken.`),
        `Listening on port ${event.port}. Click Competitive Companion's button.`,
        ...(event.template === null ? [] : [`Each solution starts from ${displayPath(event.template)}.`]),
        ...event.notices,
      ];
    case 'problem':
      return describeProblem(event);
    case 'refused':
      return [`Refused: ${event.message}`];
    case 'batch': {
      const { folders, refused } = event;
      if (folders.length + refused === 1) return [];
      return [
        `Received ${formatCount(folders.length, 'problem')}${refused > 0 ? `, and refused ${refused}` : ''}.`,
      ];
    }
  }
}
