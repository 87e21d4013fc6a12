// Every function exported here is public, and is also a Tensor method without its first argument.
export * from './elementwise.ts';
