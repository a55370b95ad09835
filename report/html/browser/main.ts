import { failureId, type PageData } from '../page-data.ts';
import { mountBoxes, scrollBoxes } from './boxes.ts';
import { readCases } from './case.ts';
import { mountFailures } from './failures.ts';
import { mountFilters } from './filters.ts';
import { mountList } from './list.ts';
import { mountMatrix } from './matrix.ts';
import { mountPlots } from './plots.ts';

function findPart<Part extends HTMLElement>(id: string): Part {
  return document.getElementById(id) as Part;
}

function mountCases(data: PageData): void {
  const cases = readCases(data);
  const failures = mountFailures(findPart('failures'), data.solutions.length);
  const views = [
    failures.show,
    ...mountPlots(findPart('plots'), data, cases, failures.reveal),
    mountList(findPart('cases'), data.solutions.length > 1, failures.reveal),
  ];
  const form = findPart<HTMLFormElement>('filters');
  const setFilters = mountFilters(form, data, cases, (shown, isFiltered): void => {
    for (const show of views) show(shown, isFiltered);
  });

  mountMatrix(findPart('matrix'), data, (solution, group): void => {
    setFilters({ solution, group });
    // The focus goes along, or the next key would act on a cell that is off the screen.
    const summary = document.querySelector<HTMLElement>('#panels summary');
    form.tabIndex = -1;
    (summary ?? form).focus({ preventScroll: true });
    form.scrollIntoView({ block: 'start' });
  });

  // The browser cannot follow a link to a failure by itself, as the panel may be closed or filtered out.
  function revealLinked(hash: string): void {
    const row = cases.find(
      ({ verdict, position, index }) => verdict !== 'AC' && `#${failureId(position, index)}` === hash,
    );
    if (row !== undefined) failures.reveal(row);
  }

  const link = document.querySelector<HTMLAnchorElement>('#lead a');
  link?.addEventListener('click', (event) => {
    event.preventDefault();
    revealLinked(link.hash);
  });
  revealLinked(location.hash);
}

document.documentElement.classList.add('scripted');
mountBoxes();
const json = document.getElementById('data')?.textContent;
if (json) mountCases(JSON.parse(json));
else scrollBoxes(document);
