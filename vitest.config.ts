import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    // Only the tests in test/portable/ do without shell scripts, signals and Linux's own features.
    include: [process.platform === 'linux' ? 'test/**/*.test.ts' : 'test/portable/*.test.ts'],
    // `npm run test:windows` runs these, under Wine.
    exclude: ['test/windows/**'],
    globalSetup: ['test/support/global-setup.ts'],
    // The Linux launcher adopts orphans for its whole process, so test files must not share one.
    pool: 'forks',
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
