import js from '@eslint/js';
import { defineConfig, globalIgnores } from 'eslint/config';
import globals from 'globals';
import typescript from 'typescript-eslint';

// Top to bottom. A layer may import only from those below it.
const LAYERS = [
  ['bench', 'simulation', 'tools'],
  ['commands'],
  ['check', 'inspect'],
  ['io'],
  ['render'],
  ['machines'],
  ['protocol'],
  ['game'],
];

// These layers also run in a browser, so they may use no package but the ones named.
const PURE_LAYERS = {
  render: ['get-east-asian-width'],
  machines: ['xstate'],
  protocol: [],
  game: [],
};

// Time and chance reach them as input, events or arguments.
const IMPURE_GLOBALS = ['process', 'Buffer', 'setTimeout', 'setInterval', 'Date', 'performance'];

function layerRules(layer, depth) {
  const above = LAYERS.slice(0, depth).flat();
  const patterns = [
    {
      regex: `^(\\.\\./)+(${[...above.map((name) => `${name}/`), '(cli|mini|referee|index)\\.js'].join('|')})`,
      message: 'Imports point down the layers, never up.',
    },
  ];
  if (layer in PURE_LAYERS) {
    patterns.push({
      regex: `^(?!${['\\.', ...PURE_LAYERS[layer]].join('|')})`,
      message: `${layer}/ is pure: it imports neither Node nor other packages.`,
    });
  }
  return {
    files: [`${layer}/**/*.ts`],
    rules: {
      'no-restricted-imports': ['error', { patterns }],
      ...(layer in PURE_LAYERS && {
        'no-restricted-globals': ['error', ...IMPURE_GLOBALS],
        'no-restricted-properties': ['error', { object: 'Math', property: 'random' }],
      }),
    },
  };
}

export default defineConfig(
  globalIgnores(['dist', 'site', 'coverage']),
  js.configs.recommended,
  { languageOptions: { globals: globals.node } },
  {
    files: ['**/*.ts'],
    extends: [typescript.configs.strictTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      '@typescript-eslint/no-confusing-void-expression': ['error', { ignoreArrowShorthand: true }],
      '@typescript-eslint/restrict-template-expressions': ['error', { allowNumber: true }],
    },
  },
  // `types: {} as …` is how XState is told a machine's types.
  {
    files: ['machines/**/*.ts'],
    rules: { '@typescript-eslint/no-unnecessary-type-assertion': 'off' },
  },
  // Terminals and wires are full of control characters, and matching them is the point.
  { rules: { 'no-control-regex': 'off' } },
  LAYERS.flatMap((layers, depth) => layers.map((layer) => layerRules(layer, depth))),
);
