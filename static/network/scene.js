// The people of one view, as columns, with the names and links of the part in sight.

function unpack(text, Kind) {
  const letters = atob(text);
  const bytes = new Uint8Array(letters.length);
  for (let i = 0; i < letters.length; i++) bytes[i] = letters.charCodeAt(i);
  return new Kind(bytes.buffer);
}

export function boundsOf(points) {
  const box = { left: Infinity, top: Infinity, right: -Infinity, bottom: -Infinity };
  for (let i = 0; i < points.length; i += 2) {
    box.left = Math.min(box.left, points[i]);
    box.right = Math.max(box.right, points[i]);
    box.top = Math.min(box.top, points[i + 1]);
    box.bottom = Math.max(box.bottom, points[i + 1]);
  }
  return points.length ? box : { left: 0, top: 0, right: 0, bottom: 0 };
}

export class Scene {
  constructor({ ids, points, sizes, colours, detail, ...facts }) {
    Object.assign(this, facts);
    this.ids = unpack(ids, Uint32Array);
    this.points = unpack(points, Float32Array);
    this.sizes = unpack(sizes, Uint8Array);
    this.colours = unpack(colours, Uint16Array);
    this.bounds = boundsOf(this.points);
    this.rows = new Map();
    this.ids.forEach((id, row) => this.rows.set(id, row));
    this.complete = detail.complete;
    this.takeDetail(detail);
  }

  takeDetail({ people, links }) {
    const named = people.map(([id, name, papers, ours]) => [
      this.rows.get(id),
      { name, papers, ours },
    ]);
    const known = named.filter(([row]) => row !== undefined);
    this.named = new Map(known.sort(([a], [b]) => this.sizes[b] - this.sizes[a]));
    const flat = unpack(links, Uint32Array);
    this.links = [];
    for (let i = 0; i < flat.length; i += 3) {
      const a = this.rows.get(flat[i]);
      const b = this.rows.get(flat[i + 1]);
      if (a !== undefined && b !== undefined) this.links.push({ a, b, strength: flat[i + 2] });
    }
  }

  point(row) {
    return [this.points[2 * row], this.points[2 * row + 1]];
  }

  rowsWithin({ left, top, right, bottom }) {
    const rows = [];
    for (let row = 0; row < this.ids.length; row++) {
      const x = this.points[2 * row];
      const y = this.points[2 * row + 1];
      if (x >= left && x <= right && y >= top && y <= bottom) rows.push(row);
    }
    return rows;
  }

  // A person as a focus names them.
  mark(row) {
    return { id: this.ids[row], name: this.named.get(row)?.name, point: this.point(row) };
  }

  neighbours(row) {
    const own = this.links.filter(({ a, b }) => a === row || b === row);
    return own.map(({ a, b, strength }) => ({ ...this.mark(a === row ? b : a), strength }));
  }
}
