let compiled = 0;

/**
 * A function with this body, which sees `constants` in its closure. Engines share type feedback
 * between equal source texts, which would slow every one of them, so each text is made unique.
 */
export function compile(body, constants, parameters = []) {
  const source = `'use strict'; const { ${Object.keys(constants)} } = constants;
    return (${parameters}) => { ${body} }; // ${compiled++}`;
  return new Function('constants', source)(constants);
}

export const mapValues = (object, change) =>
  Object.fromEntries(Object.entries(object).map(([name, value]) => [name, change(value, name)]));
