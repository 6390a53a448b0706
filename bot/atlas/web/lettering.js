// Words on a map, in the screen's units. They never cover one another: what comes first gets the room.

import { overlap } from "./camera.js";
import { shortened } from "./words.js";

export const SERIF = '"Iowan Old Style", "Palatino Linotype", Palatino, Charter, Georgia, "Noto Serif", serif';
export const SANS = 'system-ui, "Segoe UI", Roboto, "Noto Sans", sans-serif';
const LONGEST_LABEL = 32;

export class Lettering {
  #taken = [];

  constructor(context, camera) {
    this.context = context;
    this.screen = [0, 0, camera.width, camera.height];
    context.textAlign = "center";
    context.textBaseline = "middle";
    context.lineJoin = "round";
  }

  widthOf(text, { size, weight = 500, family = SANS }) {
    this.context.font = `${weight} ${size}px ${family}`;
    return this.context.measureText(shortened(text, LONGEST_LABEL)).width;
  }

  /** Take the room round a point, if it is free. */
  claim([x, y], width, height, { always = false } = {}) {
    const box = [x - width / 2, y - height / 2, x + width / 2, y + height / 2];
    if (!overlap(box, this.screen) || (!always && this.#taken.some((other) => overlap(box, other)))) return false;
    this.#taken.push(box);
    return true;
  }

  /** Write text centred on the point, if there is room. Returns whether there was. */
  write(text, at, style) {
    if (!this.claim(at, this.widthOf(text, style) + 4, style.size - 0.5, style)) return false;
    const { context } = this;
    if (style.halo) {
      context.strokeStyle = style.halo;
      context.lineWidth = 3;
      context.strokeText(shortened(text, LONGEST_LABEL), ...at);
    }
    context.fillStyle = style.ink;
    context.fillText(shortened(text, LONGEST_LABEL), ...at);
    return true;
  }
}
