// The types of the bundle that tools/bundle.py puts beside this file.
export * from "../../../../tools/npm/codemirror.js";
