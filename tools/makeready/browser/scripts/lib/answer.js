// A script's answer on its way to Python.

/** Half an emoji, which JSON writes as an escape, would break the transport further on. @param {unknown} answer */
export const asJson = (answer) =>
  JSON.stringify(answer ?? null).replace(/(\\\\)|\\ud[89a-f]../g, (_, backslash) => backslash ?? "\ufffd");
