import * as demifloat from 'demifloat';
import { refusals } from '../probe.js';

console.log(JSON.stringify(refusals(demifloat)));
