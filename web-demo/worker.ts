import { expose } from 'comlink';
import { convert, surveyFile } from './data/files.ts';
import { race } from './speed/race.ts';

const jobs = { convert, race, surveyFile };
export type Jobs = typeof jobs;

expose(jobs);
