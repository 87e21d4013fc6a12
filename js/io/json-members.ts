// Splits a JSON object into its members. `JSON.parse` of the whole would drop duplicate names, move
// names such as "0" to the front, and build whatever tree a corrupted header holds.
import { decodeUtf8, excerpt } from './bytes.ts';
import { quote } from './errors.ts';

const [QUOTE, BACKSLASH, COLON, COMMA, OPEN_OBJECT, CLOSE_OBJECT, OPEN_LIST, CLOSE_LIST] =
  Array.from('"\\:,{}[]', (char) => char.charCodeAt(0));

const isSpace = (byte: number) => byte === 0x20 || byte === 0x0a || byte === 0x0d || byte === 0x09;

function trim(json: Uint8Array): Uint8Array {
  const start = json.findIndex((byte) => !isSpace(byte));
  return json.subarray(start, json.findLastIndex((byte) => !isSpace(byte)) + 1);
}

function invalidJson(json: Uint8Array): RangeError {
  return new RangeError(`corrupted header: invalid JSON in ${excerpt(json)}`);
}

export function isJsonString(json: Uint8Array): boolean {
  return json[0] === QUOTE;
}

export function parseJson(json: Uint8Array): unknown {
  const text = decodeUtf8(json, 'the header');
  try {
    return JSON.parse(text);
  } catch {
    throw invalidJson(json);
  }
}

/** The index of the first of the `stops` that lies outside every string and bracket. */
function findOutside(json: Uint8Array, start: number, stops: number[]): number {
  let depth = 0;
  for (let at = start; at < json.length; at++) {
    const byte = json[at];
    if (depth === 0 && stops.includes(byte)) return at;
    if (byte === OPEN_OBJECT || byte === OPEN_LIST) depth++;
    else if (byte === CLOSE_OBJECT || byte === CLOSE_LIST) depth--;
    else if (byte === QUOTE) {
      for (at++; at < json.length && json[at] !== QUOTE; at++) if (json[at] === BACKSLASH) at++;
    }
  }
  throw invalidJson(json.subarray(start));
}

/** The members in their written order, each value still unparsed. */
export function* jsonMembers(padded: Uint8Array, what: string): Generator<[string, Uint8Array]> {
  const json = trim(padded);
  if (json[0] !== OPEN_OBJECT) {
    throw new RangeError(`corrupted header: ${what} is ${excerpt(json)}, not a JSON object`);
  }
  if (json.at(-1) === CLOSE_OBJECT && json.subarray(1, -1).every(isSpace)) return;
  const names = new Set<string>();
  let end = 0;
  while (json[end] !== CLOSE_OBJECT) {
    const colon = findOutside(json, end + 1, [COLON]);
    const nameJson = trim(json.subarray(end + 1, colon));
    if (!isJsonString(nameJson)) throw invalidJson(nameJson);
    const name = parseJson(nameJson) as string;
    if (names.has(name)) throw new RangeError(`duplicate name ${quote(name)} in ${what}`);
    names.add(name);
    end = findOutside(json, colon + 1, [COMMA, CLOSE_OBJECT]);
    yield [name, trim(json.subarray(colon + 1, end))];
  }
  if (end + 1 < json.length) throw invalidJson(json.subarray(end));
}
