export const isPrintableAscii = (text: string) => /^[ -~]*$/.test(text);

/** Whether it holds a control, formatting or unassigned character. */
export const hasUnprintable = (text: string) =>
  // Compiling an expression with \p searches all of Unicode, which ASCII text can do without.
  !isPrintableAscii(text) && /\p{C}/u.test(text);
