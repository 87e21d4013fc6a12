// Turns the rows of a suite into the cases of one run.
import { complete, nameOf } from '../tasks/index.js';
import { mainSuite } from './main.js';
import { sweepSuite } from './sweep.js';

function caseOf({ group, target, against, tenfold, ...axes }) {
  const spec = complete(axes);
  const isOurs = typeof against === 'object';
  return {
    name: nameOf(spec),
    group,
    spec,
    target,
    tenfold,
    against: isOurs ? 'baseline' : against,
    baseline: isOurs ? { ...spec, ...against } : undefined,
    againstTitle: isOurs ? `our ${Object.values(against)}` : against,
  };
}

export function plan({ sweep, wide, seed, filter, size }) {
  const rows = sweep
    ? sweepSuite({ wide, seed })
    : Object.entries(mainSuite).flatMap(([group, rows]) => rows.map((row) => ({ ...row, group })));
  const cases = rows
    .filter((row) => !filter || filter.test(caseOf(row).name))
    // A target holds for its own size only.
    .map((row) =>
      caseOf(size && size !== complete(row).size ? { ...row, size, target: undefined } : row),
    );
  return [...new Map(cases.map((item) => [item.name, item])).values()];
}
