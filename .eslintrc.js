// A page's script is its files one after the other, so each may use what those before it declare. The
// order is read from the build's own lists.
const {readFileSync} = require("fs");
const path = require("path");

const read = file => readFileSync(path.join(__dirname, file), "utf8");
const scriptsOf = folder => read(`${folder}/CMakeLists.txt`).match(/[\w/]+\.js\b/g).map(file => `${folder}/${file}`);
const declaredIn = file => [...read(file).matchAll(/^(?:const|function|class) (\w+)/gm)].map(match => match[1]);

const pageOverrides = ["core/cli/explain", "core/cli/simulate"].flatMap(folder => {
  const scripts = [...scriptsOf("core/cli/page"), ...scriptsOf(folder)];
  return scripts.map((file, i) => ({
    files: [file],
    env: {browser: true},
    // A vector's length hides the window's, which counts its frames.
    globals: {
      length: "off",
      ...Object.fromEntries(scripts.slice(0, i).flatMap(declaredIn).map(name => [name, "readonly"])),
    },
    rules: {"no-unused-vars": ["error", {vars: "local"}]},
  }));
});

module.exports = {
  root: true,
  extends: "eslint:recommended",
  env: {es6: true},
  parserOptions: {ecmaVersion: 2022},
  rules: {
    "eqeqeq": "error",
    "max-len": ["error", 130],
    "no-var": "error",
    "prefer-const": "error",
    "semi": "error",
    // Names come from users' files, and must stay text.
    "no-restricted-properties": ["error", ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map(property => ({property}))],
  },
  overrides: [...pageOverrides, {files: ["tests/**/*.js"], env: {node: true, browser: true}}],
};
