// CommonJS, so that NODE_PATH finds the packages where .ci/run installs them.
const js = require("@eslint/js");
const globals = require("globals");

module.exports = [js.configs.recommended, { languageOptions: { globals: { ...globals.browser, ...globals.node } } }];
