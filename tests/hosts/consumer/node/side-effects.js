const realWebAssembly = WebAssembly;
let usedWebAssembly = false;
Object.defineProperty(globalThis, 'WebAssembly', {
  get() {
    usedWebAssembly = true;
    return realWebAssembly;
  },
});

const TypedArray = Object.getPrototypeOf(Uint8Array);
const watched = [
  globalThis,
  Math,
  Symbol,
  TypedArray,
  ...[Object, Array, ArrayBuffer, DataView, TypedArray].map(({ prototype }) => prototype),
];
const snapshot = () => [
  ...watched.flatMap((object, index) =>
    Reflect.ownKeys(object).map((key) => `${index}.${String(key)}`),
  ),
  ...process.eventNames().map((name) => `${String(name)} × ${process.listenerCount(name)}`),
];

const before = snapshot();
const { results } = await import('../results.js');
const onImport = usedWebAssembly;
results();

console.log(
  JSON.stringify({
    usesWebAssembly: { onImport, onCall: usedWebAssembly },
    changed: snapshot().filter((entry) => !before.includes(entry)),
  }),
);
