import { launchChromium } from '../support/browsers.js';
import { testBrowser } from './browser-suite.js';

testBrowser(launchChromium);
