export default {
  roots: ['<rootDir>/tests'],
  testMatch: ['**/*.test.js'],
  // The tests run the built package as users get it.
  transform: {},
  testTimeout: 60_000,
};
