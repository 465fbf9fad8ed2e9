(attributes) => {
  const { style } = document.createElement("div");
  return attributes.map((written) => ((style.cssText = written), style.cssText));
}
