// Puts the style, the font, the scripts and the WebAssembly module into one page.
//   node bundle.js MODULE PAGE

import { mkdir, readFile, writeFile } from "node:fs/promises";
import { dirname } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

const [wasm, page] = process.argv.slice(2);
if (!wasm || !page) throw new Error("usage: node bundle.js MODULE PAGE");

/** @param {string} path */
const inPlayground = (path) => fileURLToPath(new URL(`../${path}`, import.meta.url));

/** @param {string} entry */
async function bundle(entry) {
  const { outputFiles } = await build({
    entryPoints: [inPlayground(entry)],
    absWorkingDir: inPlayground(""),
    bundle: true,
    write: false,
    target: "es2022",
    loader: { ".woff2": "dataurl" },
  });
  return outputFiles.map((file) => file.text).join("");
}

// The font's licence asks to go with every copy.
const licence = await readFile(
  inPlayground("node_modules/@fontsource-variable/space-grotesk/LICENSE"),
  "utf8",
);
const style = `<style>\n/* ${licence} */\n${await bundle("page/style.css")}</style>`;
const module = `<script id="wasm" type="text/plain">${await readFile(wasm, "base64")}</script>`;
const script = `${module}\n<script>\n${await bundle("page/main.ts")}</script>`;
const html = await readFile(inPlayground("page/index.html"), "utf8");
await mkdir(dirname(page), { recursive: true });
await writeFile(
  page,
  html.replace("<!-- style -->", () => style).replace("<!-- script -->", () => script),
);
