let compiled = 0;

/**
 * A function of no arguments that runs `body` with the scope's values as closure constants, or as
 * arguments; either can be the faster. Engines share type feedback between equal source texts, which
 * would slow every one of them, so each text is made unique.
 */
export function compile(body, { constants, parameters = {} }) {
  const names = Object.keys(parameters).join(', ');
  const run = names
    ? `function run(${names}) { ${body} }; return () => run(${names});`
    : `return () => { ${body} };`;
  const scope = { ...constants, ...parameters };
  const source = `'use strict'; const { ${Object.keys(scope).join(', ')} } = scope; ${run}`;
  return new Function('scope', `${source} // ${compiled++}`)(scope);
}

export const mapValues = (object, change) =>
  Object.fromEntries(Object.entries(object).map(([name, value]) => [name, change(value, name)]));
