// Writes labels in order of importance. One that finds no free place is left out.

const LINE = 1.15;
const PADDING = 2;
const LONGEST_NAME = 40;

const overlap = (a, b) => a.x < b.x + b.w && b.x < a.x + a.w && a.y < b.y + b.h && b.y < a.y + a.h;

export const shortened = (text) =>
  text.length > LONGEST_NAME ? `${text.slice(0, LONGEST_NAME - 1)}…` : text;

// On two lines of like length, if it is long and has a space to break at.
function broken(text) {
  const spaces = [...text.matchAll(/ /g)].map((space) => space.index);
  const [cut] = spaces.sort(
    (a, b) => Math.abs(a - text.length / 2) - Math.abs(b - text.length / 2),
  );
  return cut && text.length > 12 ? [text.slice(0, cut), text.slice(cut + 1)] : [text];
}

export class Labels {
  // `covered` lists boxes that something else lies over.
  constructor(pen, camera, theme, covered) {
    Object.assign(this, { pen, camera, theme, covered: [...covered], written: [] });
    Object.assign(pen, {
      globalAlpha: 1,
      textAlign: "center",
      textBaseline: "middle",
      lineJoin: "round",
    });
  }

  keepClear([x, y], radius) {
    this.covered.push({ x: x - radius, y: y - radius, w: 2 * radius, h: 2 * radius });
  }

  region(text, at, size, hue) {
    const style = {
      kind: "region",
      size,
      font: `600 ${size}px ${this.theme.serif}`,
      colour: this.theme.title(hue),
    };
    return this.write(broken(shortened(text)), at, style, (w, h) => [
      [0, 0],
      [0, -h / 3],
      [0, h / 3],
      [-w / 4, 0],
      [w / 4, 0],
    ]);
  }

  person(text, at, radius, strong) {
    const size = strong ? 13 : 11.5;
    const style = {
      kind: "person",
      size,
      font: `${strong ? 700 : 400} ${size}px ${this.theme.sans}`,
      colour: this.theme.ink,
    };
    const beside = (w, h) => [
      [0, radius + h / 2],
      [0, -radius - h / 2],
      [radius + w / 2, 0],
      [-radius - w / 2, 0],
    ];
    return this.write([shortened(text)], at, style, beside);
  }

  write(lines, [x, y], { kind, size, font, colour }, offsets) {
    const { pen, camera } = this;
    pen.font = font;
    const w = Math.max(...lines.map((line) => pen.measureText(line).width)) + 2 * PADDING;
    const h = lines.length * size * LINE + 2 * PADDING;
    const isFree = (box) =>
      camera.sees([box.x, box.y]) &&
      camera.sees([box.x + w, box.y + h]) &&
      !this.written.some((other) => overlap(box, other)) &&
      !this.covered.some((other) => overlap(box, other));
    const box = offsets(w, h)
      .map(([dx, dy]) => ({ x: x + dx - w / 2, y: y + dy - h / 2, w, h }))
      .find(isFree);
    if (!box) return false;
    this.written.push({ ...box, kind, text: lines.join(" ") });
    Object.assign(pen, {
      fillStyle: colour,
      strokeStyle: this.theme.card,
      lineWidth: 2 + size / 7,
    });
    for (const draw of ["strokeText", "fillText"]) {
      lines.forEach((line, n) =>
        pen[draw](line, box.x + w / 2, box.y + PADDING + (n + 0.5) * size * LINE),
      );
    }
    return true;
  }
}
