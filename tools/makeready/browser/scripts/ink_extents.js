// For each text, in each family: the width and height of its ink, in ems.
({ texts, families }) => {
  const EM = 200;
  const pen = new OffscreenCanvas(1, 1).getContext("2d");
  return texts.map(({ text, weight, italic }) =>
    families.map((family) => {
      pen.font = `${italic ? "italic" : ""} ${weight} ${EM}px ${family}`;
      const ink = pen.measureText(text);
      const width = ink.actualBoundingBoxLeft + ink.actualBoundingBoxRight;
      return [width / EM, (ink.actualBoundingBoxAscent + ink.actualBoundingBoxDescent) / EM];
    }),
  );
}
