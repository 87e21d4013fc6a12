/** The bundler embeds the module as text; js/runtime/embedded.ts explains the form. */
declare const embedded: {
  text: string;
  length: number;
  radix: number;
  firstQuotient: number;
  firstRemainder: number;
};
export default embedded;
