import { results } from '../results.js';

export default {
  test() {
    console.log(results());
  },
};
