import { results } from '../results.js';

document.querySelector('output').textContent = results();
