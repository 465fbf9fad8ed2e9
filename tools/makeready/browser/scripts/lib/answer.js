// A script's answer on its way to Python.

/** Half an emoji would break the transport further on. @param {unknown} answer */
export const asJson = (answer) =>
  JSON.stringify(answer ?? null, (_, value) => (typeof value === "string" ? value.toWellFormed() : value));
