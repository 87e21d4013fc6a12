// Every function exported here is public, and is also a Tensor method without its first argument.
export * from './elementwise.ts';
export { argsort, sort, topk } from './order.ts';
export { dot, matmul } from './products.ts';
export * from './reductions.ts';
