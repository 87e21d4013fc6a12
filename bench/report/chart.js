// The sweep's chart: for each family of operations and each host, the spread of the ratios.
import { operations } from '../tasks/index.js';
import { geometricMean, largeNarrow, multiple, ratioOf } from './ratios.js';

const colours = ['#0072b2', '#d55e00', '#009e73', '#9b5094'];
const [width, left, right, top, lineHeight, gap] = [760, 130, 60, 84, 12, 14];
const ticks = [0.25, 0.5, 1, 2, 4, 8, 16, 32, 64];

function xOf(ratio) {
  const share = Math.log(ratio / ticks[0]) / Math.log(ticks.at(-1) / ticks[0]);
  return Math.round(left + Math.min(1, Math.max(0, share)) * (width - left - right));
}

const text = (x, y, content, attributes = '') =>
  `<text x="${x}" y="${y}" ${attributes}>${content}</text>`;
const dot = (x, y, colour) =>
  `<circle cx="${x}" cy="${y}" r="4.5" fill="${colour}" stroke="#fff"/>`;

function spread(ratios, y, colour) {
  const at = (share) => xOf(ratios[Math.round(share * (ratios.length - 1))]);
  const bar = (from, to, thickness) =>
    `<path d="M${at(from)} ${y}H${at(to)}" stroke="${colour}" stroke-width="${thickness}" opacity=".6"/>`;
  const mean = geometricMean(ratios);
  const label = text(
    width - 12,
    y + 4,
    multiple(mean),
    `text-anchor="end" font-size="11" fill="${colour}"`,
  );
  return bar(0, 1, 1) + bar(0.25, 0.75, 6) + dot(xOf(mean), y, colour) + label;
}

export function chart(records) {
  const familyOf = ({ spec }) => operations[spec.op].family;
  const ranked = records.map(({ results }) => largeNarrow(results));
  const families = [...new Set(Object.values(operations).map(({ family }) => family))].filter(
    (family) => ranked.flat().some((result) => familyOf(result) === family),
  );
  const band = records.length * lineHeight + gap;
  const bottom = top + families.length * band;
  const title = 'Speed on narrow floats from 64K elements, as a multiple of the fastest peer’s';
  const parts = [
    `<title>${title}</title><rect width="100%" height="100%" fill="#fff"/>`,
    text(12, 24, title, 'font-size="15" font-weight="600"'),
    text(
      12,
      43,
      'Dot: geometric mean. Bar: the middle half of the cases. Line: all of them, cut off at the ends of the axis.',
      'fill="#555"',
    ),
    ...records.map(
      ({ host }, i) => dot(left + i * 130, 66, colours[i]) + text(left + i * 130 + 10, 70, host),
    ),
    ...ticks.map(
      (tick) =>
        `<path d="M${xOf(tick)} ${top}V${bottom}" stroke="${tick === 1 ? '#222' : '#ddd'}"/>` +
        text(xOf(tick), bottom + 16, `${tick}×`, 'text-anchor="middle"'),
    ),
    ...families.flatMap((family, row) => [
      text(left - 12, top + (row + 0.5) * band + 4, family, 'text-anchor="end"'),
      ...ranked.map((results, i) => {
        const ratios = results
          .filter((result) => familyOf(result) === family)
          .map((result) => ratioOf(result));
        const y = top + row * band + gap / 2 + (i + 0.5) * lineHeight;
        return ratios.length ? spread(ratios, y, colours[i]) : '';
      }),
    ]),
  ];
  const frame = `viewBox="0 0 ${width} ${bottom + 28}" font-family="system-ui, sans-serif" font-size="12" fill="#222"`;
  return `<svg xmlns="http://www.w3.org/2000/svg" ${frame}>\n${parts.join('\n')}\n</svg>\n`;
}
