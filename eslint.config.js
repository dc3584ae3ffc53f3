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

// What only machines/xstate-internals.ts may do. `_handle` is Node's.
const PRIVATE_NAME = '/^(_(?!handle$).+|scheduler|logic|restoreSnapshot)$/';
const XSTATE_INTERNALS = [
  `MemberExpression[property.name=${PRIVATE_NAME}]`,
  `MemberExpression[property.value=${PRIVATE_NAME}]`,
  `ObjectPattern > Property[key.name=${PRIVATE_NAME}]`,
  'TSAsExpression MemberExpression[property.name=config]',
  // The whole name of a child's event, as in `xstate.done.actor.link`, is documented. A part is not.
  'Literal[value=/^xstate\\.(?!(done|error)\\.(actor|state)\\.\\w|snapshot\\.\\w)/]',
  'TemplateElement[value.raw=/^xstate\\./]',
  'Literal[regex.pattern=/xstate/]',
].map((selector) => ({
  selector,
  message: "XState's internals are used only in machines/xstate-internals.ts.",
}));

// A role's whole life is in one file, which knows only its wire and a player's orders.
const PROTOCOL_CHARTS = [
  'machines/classic/machine.ts',
  'machines/client/machine.ts',
  'machines/referee/match.ts',
];
const PROTOCOL_FOLDERS = ['classic', 'client', 'player', 'referee'].map(
  (name) => `machines/${name}/**/*.ts`,
);
const KEY_OR_VIEW =
  '/^(arrow|character|paste|point|click|space|enter|escape|backspace|tab|endOfInput|cursor|typed)$/';
const NO_KEYBOARD = [
  `Identifier[name=${KEY_OR_VIEW}]`,
  `Literal[value=${KEY_OR_VIEW}]`,
  'ImportDeclaration[source.value=/\\u002F(app|input|compat)\\u002F/]',
].map((selector) => ({ selector, message: 'A protocol chart knows no key, cursor or view.' }));
const NO_PARENT = {
  selector: 'Identifier[name=/^(sendParent|parent)$/]',
  message: 'A protocol chart does not know who runs it. It has a snapshot and an output.',
};
const NO_FRAGMENTS = [
  'SpreadElement',
  'Property[key.name=/^(on|after)$/] > ObjectExpression > Property > .value:not(ObjectExpression, ArrayExpression)',
  'Property[key.name=/^(always|onDone|states)$/] > .value:not(ObjectExpression, ArrayExpression)',
  'Property[key.name=states] > ObjectExpression > Property > .value:not(ObjectExpression)',
  'ArrayExpression > Identifier',
].map((selector) => ({
  selector,
  message: 'Write the transition out, so that its guard and its target can be seen.',
}));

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
  {
    files: ['**/*.ts'],
    ignores: ['machines/xstate-internals.ts'],
    rules: { 'no-restricted-syntax': ['error', ...XSTATE_INTERNALS] },
  },
  {
    files: PROTOCOL_FOLDERS,
    rules: { 'no-restricted-syntax': ['error', ...XSTATE_INTERNALS, ...NO_KEYBOARD] },
  },
  {
    files: ['machines/{classic,client}/setup.ts', 'machines/referee/match-setup.ts'],
    rules: { 'no-restricted-syntax': ['error', ...XSTATE_INTERNALS, ...NO_KEYBOARD, NO_PARENT] },
  },
  {
    files: PROTOCOL_CHARTS,
    rules: {
      'no-restricted-syntax': [
        'error',
        ...XSTATE_INTERNALS,
        ...NO_KEYBOARD,
        NO_PARENT,
        ...NO_FRAGMENTS,
      ],
      'max-lines': ['error', 520],
    },
  },
  // Terminals and wires are full of control characters, and matching them is the point.
  { rules: { 'no-control-regex': 'off' } },
  LAYERS.flatMap((layers, depth) => layers.map((layer) => layerRules(layer, depth))),
);
