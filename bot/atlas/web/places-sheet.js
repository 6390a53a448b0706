// A moderator's edits to the places, and the places sheet that `/mod map file:` takes.
// See bot/maps/sheet_reading.py.

import { folded } from "./words.js";

const LOOKS_LIKE_A_FORMULA = /^[\s']*[=+\-@]/;

/** A border's key: the lower number first, since the places sheet has a border in that place's row. */
const pairOf = (one, other) =>
  [one, other]
    .map(Number)
    .sort((a, b) => a - b)
    .join(" ");
const endsOf = (pair) => pair.split(" ");
const asSlug = (name) =>
  (
    folded(name)
      .replace(/['’]/g, "")
      .match(/[\p{L}\p{N}]+/gu) ?? []
  ).join("-");

export class RefusedEdit extends Error {}

/** The edits so far. Each gives a new `PlacesSheet`, so undoing one is going back to the one before. */
export class PlacesSheet {
  constructor(places, { straits, barriers }) {
    const pairs = (list) => new Set(list.map((pair) => pairOf(...pair)));
    this.before = {
      places: new Map(places.map((place) => [place.id, place])),
      straits: pairs(straits),
      barriers: pairs(barriers),
    };
    /** By place: any of `name`, `terrain`, `owner` (null for nobody) and `partOf`. */
    this.cells = new Map();
    this.straits = this.before.straits;
    this.barriers = this.before.barriers;
  }

  #with(changes) {
    const sheet = new PlacesSheet([], { straits: [], barriers: [] });
    return Object.assign(sheet, this, changes);
  }

  #withCells(ids, cells) {
    const changed = ids.map((id) => [id, { ...this.cells.get(id), ...cells }]);
    return this.#with({ cells: new Map([...this.cells, ...changed]) });
  }

  /** The place that one is part of, or itself. */
  wholeOf(id) {
    return this.cells.get(id)?.partOf ?? id;
  }

  nameOf(id) {
    return this.cells.get(id)?.name ?? this.before.places.get(id).name;
  }

  #partsOf(id) {
    return [id, ...[...this.cells.keys()].filter((other) => other !== id && this.wholeOf(other) === id)];
  }

  bordersOf(id) {
    const drawn = this.#partsOf(id).flatMap((part) => this.before.places.get(part).borders ?? []);
    const ends = (pairs) =>
      [...pairs]
        .map(endsOf)
        .filter((pair) => pair.includes(id))
        .flat();
    const undone = (before, now) => ends([...before].filter((pair) => !now.has(pair)));
    const gained = [...ends(this.straits), ...undone(this.before.barriers, this.barriers)];
    const lost = [id, ...ends(this.barriers), ...undone(this.before.straits, this.straits)];
    const borders = new Set([...drawn, ...gained].map((other) => this.wholeOf(other)));
    return [...borders].filter((other) => !lost.includes(other));
  }

  described(id, { name, terrain }) {
    if (!asSlug(name) || (terrain && !asSlug(terrain))) throw new RefusedEdit("That needs a letter or a digit.");
    const namesake = [...this.before.places.keys()].find(
      (one) => one !== id && asSlug(this.nameOf(one)) === asSlug(name),
    );
    if (namesake) throw new RefusedEdit(`Place ${namesake} is already called ${this.nameOf(namesake)}.`);
    return this.#withCells([id], terrain ? { name, terrain } : { name });
  }

  given(id, owner) {
    if (this.before.places.get(id).sea) throw new RefusedEdit("Nobody can own a sea.");
    return this.#withCells([id], { owner });
  }

  /** With the other place made part of this one, which takes over its added and removed borders. */
  joined(id, other) {
    if (this.before.places.get(id).sea !== this.before.places.get(other).sea) {
      throw new RefusedEdit("Land cannot be joined to sea.");
    }
    const passed = (pairs) => {
      const moved = [...pairs].map((pair) => endsOf(pair).map((end) => (end === other ? id : end)));
      return moved.filter(([one, two]) => one !== two).map((pair) => pairOf(...pair));
    };
    const straits = new Set(passed(this.straits));
    const barriers = new Set(passed(this.barriers).filter((pair) => !straits.has(pair)));
    return this.#withCells(this.#partsOf(other), { partOf: id }).#with({ straits, barriers });
  }

  /** With a border between two places that had none, or without the one that they had. */
  withBorderToggled(id, other) {
    const pair = pairOf(id, other);
    const straits = new Set(this.straits);
    const barriers = new Set(this.barriers);
    const [undoing, doing] = this.bordersOf(id).includes(other) ? [straits, barriers] : [barriers, straits];
    if (!undoing.delete(pair)) doing.add(pair);
    return this.#with({ straits, barriers });
  }

  /** The file's text. Only changes are written, so that one from an older atlas undoes nothing that happened since. */
  asCsv(nameOfOwner) {
    const listed = (pairs, id) =>
      [...pairs]
        .map(endsOf)
        .filter(([one]) => one === id)
        .map(([, other]) => other)
        .join("; ");
    const borderCells = ({ straits, barriers }, id) => [listed(straits, id), listed(barriers, id)];
    const ids = [...this.before.places.keys()];
    const rebordered = ids.filter((id) => String(borderCells(this, id)) !== String(borderCells(this.before, id)));
    const wholes = new Set([...this.cells.keys(), ...rebordered].map((id) => this.wholeOf(id)));
    const rows = [...wholes].flatMap((id) => {
      const { name = "", terrain = "", owner } = this.cells.get(id) ?? {};
      const ownerCell = owner === undefined ? "" : nameOfOwner(owner);
      const parts = this.#partsOf(id).slice(1);
      return [
        [id, parts.length ? this.nameOf(id) : name, ownerCell, terrain, ...borderCells(this, id)],
        ...parts.map((part) => [part, this.nameOf(id), "", "", "", ""]),
      ];
    });
    const table = [["number", "name", "owner", "terrain", "add borders", "remove borders"], ...rows];
    const lines = table.map((row) =>
      row
        .slice(0, rebordered.length ? 6 : 4)
        .map(csvCell)
        .join(","),
    );
    // Without the byte-order mark, Excel garbles accents.
    return `\ufeff${lines.join("\r\n")}\r\n`;
  }
}

function csvCell(text) {
  const harmless = LOOKS_LIKE_A_FORMULA.test(text) ? `'${text}` : text;
  return `"${harmless.replaceAll('"', '""')}"`;
}
