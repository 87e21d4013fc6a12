// Pasted text has no agreed notation, so it is read in every plausible one. Where those give
// different numbers, the choice is the visitor's.
import { attempt } from '../common/attempt.ts';
import { mapNested, type Nested, readList, readNumber, requireNumber } from '../common/literals.ts';
import { quote, showCount } from '../common/show.ts';

export const longestText = 5_000_000;

export interface Reading {
  /** Names the notation in the URL. */
  id: string;
  notation: string;
  values: Nested<number>;
  /** What was left out, for the page to say. */
  skipped: string[];
}

interface CommaRole {
  id: string;
  notation: string;
  /** The cell with a decimal point and no grouping, or unchanged if it is not in this notation. */
  plain: (cell: string) => string;
}

const separatorCommas: CommaRole = {
  id: 'list',
  notation: 'Commas separate numbers',
  plain: (cell) => cell,
};

const commaRoles: CommaRole[] = [
  separatorCommas,
  {
    id: 'decimal',
    notation: 'Commas are decimal marks',
    plain(cell) {
      const isGrouped = /^[+−-]?[1-9]\d{0,2}(\.\d{3}){1,4}(,\d+)?$/.test(cell);
      if (cell.includes('.') && !isGrouped) {
        throw new SyntaxError(`${quote(cell)} has a point, among numbers with decimal commas.`);
      }
      const plain = cell.replaceAll('.', '').replace(',', '.');
      return readNumber(plain) === undefined ? cell : plain;
    },
  },
  {
    id: 'thousands',
    notation: 'Commas mark thousands',
    plain: (cell) =>
      /^[+−-]?[1-9]\d{0,2}(,\d{3}){1,4}(\.\d+)?$/.test(cell) ? cell.replaceAll(',', '') : cell,
  },
];

const spaceGroups = /(?<![\d.]|\d,)[1-9]\d{0,2}(?:[ \u00a0\u202f]\d{3}){1,4}(?!\d)/g;

/** Starts with a letter or #, so that "5kg" is an error, and holds no number in any notation. */
function isHeading(line: string): boolean {
  const words = line.split(/[\s",;]+/);
  return /^[\s",;]*[\p{L}#]/u.test(line) && words.every((word) => readNumber(word) === undefined);
}

function readLines(text: string, role: CommaRole) {
  const splitsAtCommas = role === separatorCommas || /",|,"/.test(text);
  const cellPattern = splitsAtCommas ? /"[^"]*"|[^\s,;]+/g : /"[^"]*"|[^\s;]+/g;
  const headings: string[] = [];
  const rows: number[][] = [];
  let hasEmptyCells = false;

  for (const [index, line] of text.split(/\r\n?|\n/).entries()) {
    const cells = (line.match(cellPattern) ?? [])
      .map((cell) => cell.replace(/^"|[",]$/g, '').trim())
      .filter((cell) => cell !== '');
    if (cells.length === 0) continue;
    try {
      if (rows.length === 0 && isHeading(line)) headings.push(line.trim());
      else rows.push(cells.map((cell) => requireNumber(role.plain(cell))));
    } catch (error) {
      const message = `Line ${index + 1}: ${(error as Error).message} Correct it or remove it.`;
      throw new SyntaxError(message, { cause: index });
    }
    hasEmptyCells ||= /(^|[,;\t]) *[,;\t]/.test(line.trim());
  }
  if (rows.length === 0) throw new SyntaxError('Found no numbers in this text.');

  const width = rows[0]?.length ?? 0;
  const isTable = rows.length > 1 && width > 1 && rows.every((row) => row.length === width);
  const skipped = [
    ...(headings.length > 0 ? [`the heading ${quote(headings.join(' / '))}`] : []),
    ...(hasEmptyCells ? ['empty cells'] : []),
  ];
  return { values: isTable ? rows : rows.flat(), skipped };
}

function notationsFor(text: string) {
  const roles = /\d,\d/.test(text) ? commaRoles : [separatorCommas];
  const asTyped = roles.map((role) => ({ ...role, role, text }));
  const joined = text.replace(spaceGroups, (digits) => digits.replace(/\s/g, ''));
  // With nothing but plain spaces to part them, "100 200 300" is three numbers.
  if (joined === text || !/[\n\r\t,;\u00a0\u202f]/.test(text.trim())) return asTyped;
  const prefix = (role: CommaRole) => (roles.length > 1 ? `${role.notation}; spaces` : 'Spaces');
  return [
    ...asTyped.map((each) => ({ ...each, notation: `${prefix(each.role)} separate numbers` })),
    ...roles.map((role) => ({
      id: `${role.id}-spaces`,
      notation: `${prefix(role)} mark thousands`,
      role,
      text: joined,
    })),
  ];
}

/** Every different way to read the text: one if it is unambiguous. Throws if there is none. */
export function parseNumbers(text: string): Reading[] {
  if (text.length > longestText) {
    const limit = showCount(longestText);
    throw new RangeError(`The text is over ${limit} characters long. Save it as .npy instead.`);
  }
  if (text.trimStart().startsWith('[')) {
    const values = mapNested(readList(text), requireNumber);
    return [{ id: 'json', notation: 'An array', values, skipped: [] }];
  }

  const readings = new Map<string, Reading>();
  const errors: Error[] = [];
  for (const { id, notation, role, text: source } of notationsFor(text)) {
    const { value, error } = attempt(() => readLines(source, role));
    if (error) errors.push(error);
    else if (!readings.has(String(value.values))) {
      readings.set(String(value.values), { id, notation, ...value });
    }
  }
  // The notation that got furthest is most likely the one that was meant.
  if (readings.size === 0) throw errors.sort((a, b) => Number(b.cause) - Number(a.cause))[0];
  return [...readings.values()];
}
