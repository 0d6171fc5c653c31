// The wash of colour under the dots that makes a group read as a region.

const MOST_PIXELS = 420;
const SPREAD = 2.5; // pixels round each person

export function groundOf(scene, theme) {
  const { left, top, right, bottom } = scene.bounds;
  const unit = Math.max(1, (right - left) / MOST_PIXELS, (bottom - top) / MOST_PIXELS);
  const edge = 4 * SPREAD;
  const size = [right - left, bottom - top].map((length) => Math.ceil(length / unit + 2 * edge));
  const sharp = new OffscreenCanvas(...size);
  const soft = new OffscreenCanvas(...size);
  const pen = sharp.getContext("2d");
  for (const [colour, rows] of Map.groupBy(scene.ids.keys(), (row) => scene.colours[row])) {
    pen.fillStyle = theme.dot(scene.legend[colour].hue);
    for (const row of rows) {
      const [x, y] = scene.point(row);
      pen.fillRect(
        Math.round((x - left) / unit + edge - SPREAD),
        Math.round((y - top) / unit + edge - SPREAD),
        2 * SPREAD,
        2 * SPREAD,
      );
    }
  }
  const blender = soft.getContext("2d");
  blender.filter = `blur(${SPREAD}px)`;
  blender.drawImage(sharp, 0, 0);
  return { image: soft, corner: [left - edge * unit, top - edge * unit], unit };
}
