// Saves what the map shows as a PNG for a slide, with a key to the commonest colours below it.
import { element } from "./elements.js";
import { shortened } from "./labels.js";

const DENSITY = 2.5;
const COLUMN = 210;
const ROW = 18;
const MARGIN = 16;
const MOST_ENTRIES = 15;

export async function savePicture(map, withLegend) {
  const {
    theme,
    camera: { width, height },
  } = map;
  const entries = withLegend ? map.scene.legend.slice(0, MOST_ENTRIES) : [];
  const columns = Math.max(1, Math.floor((width - MARGIN) / COLUMN));
  const below = entries.length ? Math.ceil(entries.length / columns) * ROW + MARGIN : 0;
  const sheet = new OffscreenCanvas(width * DENSITY, (height + below) * DENSITY);
  const pen = sheet.getContext("2d");
  pen.fillStyle = theme.card;
  pen.fillRect(0, 0, sheet.width, sheet.height);
  pen.drawImage(map.picture(DENSITY).image, 0, 0);
  pen.scale(DENSITY, DENSITY);
  Object.assign(pen, { font: `12px ${theme.sans}`, textBaseline: "middle" });
  entries.forEach(({ label, hue }, n) => {
    const x = MARGIN + (n % columns) * COLUMN;
    const y = height + (Math.floor(n / columns) + 0.5) * ROW;
    pen.fillStyle = theme.dot(hue);
    pen.fillRect(x, y - 5, 10, 10);
    pen.fillStyle = theme.ink;
    pen.fillText(shortened(label), x + 15, y, COLUMN - 25);
  });
  const href = URL.createObjectURL(await sheet.convertToBlob());
  element("a", { href, download: "network.png" }).click();
  URL.revokeObjectURL(href);
}
