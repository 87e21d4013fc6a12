// What the manual's examples call, in their own process, to check their comments.
import assert from 'node:assert/strict';

function plain(value) {
  if (typeof value !== 'object' || value === null) return value;
  if (typeof value.toArray === 'function') return value.toArray();
  if (value instanceof Map) return new Map(plain([...value]));
  if (Array.isArray(value) || value.BYTES_PER_ELEMENT) return Array.from(value, plain);
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, plain(item)]));
}

export function assertYields(actual, expected) {
  assert.deepEqual(plain(actual), plain(expected));
}

export function assertThrows(statement, name) {
  return assert.rejects(statement, { name });
}
