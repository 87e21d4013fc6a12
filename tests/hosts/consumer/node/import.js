import { results } from '../results.js';

console.log(results());
