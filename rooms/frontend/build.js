/**
 * Builds rooms/static/dist: a file for each of js/pages and css/pages, and one for each module that
 * is fetched by `import()`. With `--check` it writes nothing, and fails if the folder is stale.
 */

import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

const HERE = dirname(fileURLToPath(import.meta.url));
const DIST = join(HERE, "..", "static", "dist");
const NOTE = "/* Generated from rooms/frontend by `make build`. */";
const FLOOR_CHECK = join(HERE, "js", "pages", "floor.js");

/** @param {string} kind */
const pagesOf = (kind) => readdirSync(join(HERE, kind, "pages")).map((name) => join(HERE, kind, "pages", name));

/** @type {import("esbuild").BuildOptions} */
const SHARED = { bundle: true, minify: true, charset: "utf8", write: false, outdir: DIST, banner: { js: NOTE, css: NOTE } };

const scripts = new Set(pagesOf("js").filter((path) => path !== FLOOR_CHECK));

/**
 * Shared chunks would cost a page a request each, so a fetched module is built whole, by itself.
 * It gets its own copy of what it imports, and so must be handed anything that has state.
 * @type {import("esbuild").Plugin}
 */
const fetchedWhole = {
  name: "fetched-whole",
  setup({ onResolve }) {
    onResolve({ filter: /\.js$/ }, ({ kind, path, resolveDir }) => {
      if (kind !== "dynamic-import") return undefined;
      scripts.add(join(resolveDir, path));
      return { path: `./${basename(path)}`, external: true };
    });
  },
};

/** @type {import("esbuild").Plugin} */
const fontsBeside = {
  name: "fonts-beside",
  setup({ onResolve }) {
    onResolve({ filter: /\.woff2$/ }, ({ path }) => ({ path: `../fonts/${basename(path)}`, external: true }));
  },
};

/** @type {Map<string, string>} */
const built = new Map();

/** @param {import("esbuild").BuildOptions} options */
async function add(options) {
  for (const { path, text } of (await build({ ...SHARED, ...options })).outputFiles ?? []) {
    if (built.has(basename(path))) throw new Error(`Two sources would both be built as ${basename(path)}`);
    built.set(basename(path), text);
  }
}

// The set grows as it is walked. esbuild cannot lower destructuring for "safari12", which needs none.
for (const path of scripts) {
  await add({ entryPoints: [path], format: "esm", target: "es2018", supported: { "dynamic-import": true }, plugins: [fetchedWhole] });
}
await add({ entryPoints: [FLOOR_CHECK], format: "iife", target: "es5" });
await add({ entryPoints: pagesOf("css"), target: ["chrome70", "ios12", "firefox78"], loader: { ".svg": "dataurl" }, plugins: [fontsBeside] });

mkdirSync(DIST, { recursive: true });
const kept = new Map(readdirSync(DIST).map((name) => [name, readFileSync(join(DIST, name), "utf8")]));
const stale = [...new Set([...built.keys(), ...kept.keys()])].filter((name) => built.get(name) !== kept.get(name));
if (!process.argv.includes("--check")) {
  for (const name of stale) {
    const text = built.get(name);
    if (text === undefined) rmSync(join(DIST, name));
    else writeFileSync(join(DIST, name), text);
  }
} else if (stale.length) {
  console.error(`rooms/static/dist is out of date (${stale.join(", ")}). Run \`make build\`.`);
  process.exitCode = 1;
}
