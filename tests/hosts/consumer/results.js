import * as demifloat from 'demifloat';
import * as io from 'demifloat/io';
import { probe, probeIo } from './probe.js';

export const results = () => JSON.stringify({ ...probe(demifloat), ...probeIo(demifloat, io) });
