// Node 20 cannot load plopfile.ts, so plop is given its build.
export { default } from "./dist/plopfile.js";
