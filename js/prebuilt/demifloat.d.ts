/** Emscripten's factory. It adds the module's functions to `module` before it returns. */
export default function instantiate(module: { compiled: object; host: object }): unknown;
