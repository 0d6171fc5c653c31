// Which part of the map is in sight. A camera never changes: each move gives a new one.

const MARGIN = 36;

export class Camera {
  // x and y are the middle, in the map's units; scale is pixels to a unit.
  constructor({ x = 0, y = 0, scale = 1, width, height }) {
    Object.assign(this, { x, y, scale, width, height });
  }

  with(changes) {
    return new Camera({ ...this, ...changes });
  }

  toScreen([x, y]) {
    return [
      (x - this.x) * this.scale + this.width / 2,
      (y - this.y) * this.scale + this.height / 2,
    ];
  }

  toMap([x, y]) {
    return [
      (x - this.width / 2) / this.scale + this.x,
      (y - this.height / 2) / this.scale + this.y,
    ];
  }

  get box() {
    const [left, top] = this.toMap([0, 0]);
    const [right, bottom] = this.toMap([this.width, this.height]);
    return { left, top, right, bottom };
  }

  sees([x, y]) {
    return x >= 0 && y >= 0 && x <= this.width && y <= this.height;
  }

  panned(dx, dy) {
    return this.with({ x: this.x - dx / this.scale, y: this.y - dy / this.scale });
  }

  scaled(scale, around = [this.width / 2, this.height / 2]) {
    const [x, y] = this.toMap(around);
    const ratio = this.scale / scale;
    return this.with({ scale, x: x + (this.x - x) * ratio, y: y + (this.y - y) * ratio });
  }

  fitted({ left, top, right, bottom }, mostScale) {
    const margin = Math.min(MARGIN, this.width / 20);
    const across = this.width - 2 * margin;
    const down = this.height - 2 * margin;
    const scale = Math.min(across / (right - left), down / (bottom - top), mostScale);
    return this.with({ x: (left + right) / 2, y: (top + bottom) / 2, scale });
  }

  // Part of the way to another camera, with the target drawing nearer on the screen all the while.
  towards(other, share) {
    const scale = this.scale * (other.scale / this.scale) ** share;
    const left = (1 - share) * Math.min(1, this.scale / scale);
    return this.with({
      scale,
      x: other.x + (this.x - other.x) * left,
      y: other.y + (this.y - other.y) * left,
    });
  }
}
