// The build bundles this folder's libraries into it: see scripts/bundle.ts.
export * as z from "zod";
