const project = (displayName, patterns, options) => ({
  displayName,
  roots: ['<rootDir>/tests'],
  testMatch: patterns.map((pattern) => `<rootDir>/tests/${pattern}.test.js`),
  // The tests run the built package as users get it.
  transform: {},
  ...options,
});

const installed = { globalSetup: '<rootDir>/tests/hosts/install.js' };

export default {
  testTimeout: 120_000,
  projects: [
    project('library', ['js/**/*']),
    project('package', ['hosts/node', 'hosts/package'], installed),
    project('chromium', ['hosts/chromium'], installed),
    project('demo', ['demo/**/*']),
    project('hosts', ['hosts/slow/*'], installed),
  ],
};
