import * as demifloat from '../node_modules/demifloat/dist/demifloat.js';
import { probe } from '../probe.js';

document.querySelector('output').textContent = JSON.stringify(probe(demifloat));
