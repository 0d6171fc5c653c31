// The stylesheet's colours and fonts, for the canvas.

export function themeOf(element) {
  const style = getComputedStyle(element);
  const value = (name) => style.getPropertyValue(`--${name}`);
  const tint = (lightness, chroma) => (hue) =>
    `oklch(${value(lightness)} ${hue === null ? 0 : chroma} ${hue ?? 0})`;
  return {
    ...Object.fromEntries(
      ["card", "ink", "muted", "sans", "serif"].map((name) => [name, value(name)]),
    ),
    dot: tint("topic-lightness", 0.13),
    title: tint("region-lightness", 0.08),
  };
}
