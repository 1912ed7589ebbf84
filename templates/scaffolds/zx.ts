// Bundled beside a custom zx hook, so that it runs with Node alone.
export { $, cd, ProcessOutput, which, within } from "zx/core";
