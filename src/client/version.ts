/** The Claude Code release on which the facts in this folder were observed. */
export const CLIENT_VERSION = "2.1.358";
