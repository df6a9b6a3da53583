// Bundles the modules into assets/built/, which is committed so that running gdviz needs no Node.
// As some sixty separate modules, they took a third longer to show the first picture.
import { buildSync } from "esbuild";

buildSync({
  entryPoints: {
    app: "assets/app.js",
    site: "assets/site/main.js",
    export: "assets/export.js",
    component: "assets/component.js",
  },
  outdir: process.argv[2] ?? "assets/built",
  bundle: true,
  minify: true,
  banner: { js: '// Made from the modules in assets/ by `npm run build`.\n"use strict";' },
});
