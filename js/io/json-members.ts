import { quote } from './errors.ts';

export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    throw invalidJson(text);
  }
}

function invalidJson(text: string): RangeError {
  return new RangeError(`corrupted header: invalid JSON in ${quote(text)}`);
}

/** The index of the first of the `stops` that lies outside every string and bracket. */
function findOutside(text: string, start: number, stops: string): number {
  let depth = 0;
  for (let at = start; at < text.length; at++) {
    const char = text[at];
    if (depth === 0 && stops.includes(char)) return at;
    if (char === '{' || char === '[') depth++;
    else if (char === '}' || char === ']') depth--;
    else if (char === '"') {
      for (at++; at < text.length && text[at] !== '"'; at++) if (text[at] === '\\') at++;
    }
  }
  throw invalidJson(text.slice(start));
}

/**
 * The members of a JSON object in their written order, each value still as text. `JSON.parse` of
 * the whole would drop duplicate names and move names such as "0" to the front.
 */
export function* jsonMembers(json: string, what: string): Generator<[string, string]> {
  const text = json.trim();
  if (text[0] !== '{') {
    throw new RangeError(`corrupted header: ${what} is ${quote(text)}, not a JSON object`);
  }
  if (/^{\s*}$/.test(text)) return;
  const names = new Set<string>();
  let end = 0;
  while (text[end] !== '}') {
    const colon = findOutside(text, end + 1, ':');
    const nameText = text.slice(end + 1, colon).trim();
    if (nameText[0] !== '"') throw invalidJson(nameText);
    const name = parseJson(nameText) as string;
    if (names.has(name)) throw new RangeError(`duplicate name ${quote(name)} in ${what}`);
    names.add(name);
    end = findOutside(text, colon + 1, ',}');
    yield [name, text.slice(colon + 1, end).trim()];
  }
  if (end + 1 < text.length) throw invalidJson(text.slice(end));
}
