// The whole library as one object, for tests that pick a function by its name.
export * as demifloat from 'demifloat';
