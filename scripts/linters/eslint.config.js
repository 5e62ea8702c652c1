import js from '@eslint/js';
import globals from 'globals';

const CLIENT = ['server/web/static/**', 'client-js/src/**'];

export default [
  { ignores: ['build/', 'client-js/types/', '**/node_modules/'] },
  js.configs.recommended,
  { ignores: CLIENT, languageOptions: { globals: globals.node } },
  // The tests pass functions to the page, which runs them.
  { files: [...CLIENT, 'tests/browser/**'], languageOptions: { globals: globals.browser } },
  { files: CLIENT, rules: { 'max-lines': ['error', 300] } },
];
