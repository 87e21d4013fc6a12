import * as demifloat from '../node_modules/demifloat/dist/demifloat.js';
import { refusals } from '../probe.js';

document.querySelector('output').textContent = JSON.stringify(refusals(demifloat));
