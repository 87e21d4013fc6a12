import * as demifloat from '../node_modules/demifloat/dist/demifloat.js';
import { probe } from '../probe.js';

postMessage(JSON.stringify(probe(demifloat)));
