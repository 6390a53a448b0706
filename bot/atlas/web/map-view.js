// The map on the screen: its canvas, its buttons and its key.

import { Camera, boxAroundAll } from "./camera.js";
import { byId, element, fill } from "./dom.js";
import { watchGestures } from "./gestures.js";
import { drawSymbol } from "./symbols.js";

const CLEARANCE = 60;

/** A context that is as sharp as the screen, and is drawn on in the page's pixels. */
export function sharpContext(canvas, width, height) {
  const [across, down] = [width, height].map((side) => Math.round(side * devicePixelRatio));
  if (canvas.width !== across || canvas.height !== down) Object.assign(canvas, { width: across, height: down });
  const context = canvas.getContext("2d");
  context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
  return context;
}

export class MapView {
  scene = null;
  #selected;
  #hovered;
  #canvas = byId("canvas");
  #camera = new Camera(() => this.redraw());
  #pending = 0;
  #isFramed = false;

  /** `tapped` is given the feature that was tapped, if there is one. */
  constructor(tapped) {
    const camera = this.#camera;
    watchGestures(this.#canvas, camera, {
      tap: (at) => {
        if (this.scene) tapped(this.scene.featureAt(at, camera));
      },
      hover: (at) => this.#hover(at ? this.scene?.featureAt(at, camera) : undefined),
    });
    byId("zoom-in").addEventListener("click", () => camera.glideTo(camera.zoomed(1.7)));
    byId("zoom-out").addEventListener("click", () => camera.glideTo(camera.zoomed(1 / 1.7)));
    byId("zoom-fit").addEventListener("click", () => camera.glideTo(camera.whole));
    byId("backdrop").addEventListener("click", () => this.showBackdrop(!this.#showsBackdrop));
    for (const event of ["keydown", "blur"]) {
      this.#canvas.addEventListener(event, () => this.#canvas.classList.remove("sent"));
    }
    new ResizeObserver(() => this.#resized()).observe(this.#canvas);
  }

  get #showsBackdrop() {
    return byId("backdrop").getAttribute("aria-pressed") === "true";
  }

  showBackdrop(shown) {
    byId("backdrop").setAttribute("aria-pressed", shown);
    this.redraw();
  }

  /** Show a scene. The camera stays where it is, unless this is another map. */
  show(scene, selected) {
    const identity = (one) => String([one?.map.name, one?.map.size]);
    this.#isFramed &&= identity(scene) === identity(this.scene);
    this.scene = scene;
    this.#selected = selected;
    this.#hovered = undefined;
    this.#canvas.hidden = byId("legend").hidden = !scene;
    byId("no-map").hidden = !!scene;
    byId("backdrop").hidden = !scene?.backdrop;
    if (!scene) return;
    this.#canvas.setAttribute("aria-label", `${scene.map.title}. ${scene.map.about}`);
    fill(byId("legend").querySelector("ul"), scene.keys.map(keyEntry));
    byId("legend").hidden = scene.keys.length === 0;
    this.#camera.mapSize = scene.map.size;
    this.#resized();
  }

  #resized() {
    const camera = this.#camera;
    const { clientWidth: width, clientHeight: height } = this.#canvas;
    if (!this.scene || !width || !height) return;
    Object.assign(camera, { width, height });
    if (!this.#isFramed) camera.jumpTo(this.#firstView());
    this.#isFramed = true;
    this.redraw();
  }

  /** The view to open on: a player's own land, or else all of the map, unless that would be a thin strip on a phone. */
  #firstView() {
    const camera = this.#camera;
    const { map, features } = this.scene;
    const focus = features.filter((feature) => map.focus?.includes(feature.id));
    if (focus.length) return camera.filled(camera.framing(boxAroundAll(focus), 0.9));
    const halfFilling = (camera.height / map.size[1]) * 0.55;
    return { ...camera.whole, scale: Math.max(camera.fitting, halfFilling) };
  }

  /** Bring features to the middle, with their surroundings. */
  reveal(features) {
    this.#resized();
    this.#camera.glideTo(this.#camera.framing(boxAroundAll(features), features.length > 1 ? 0.7 : 0.25));
  }

  /** Move a feature out from under something that floats over the map. */
  uncover(feature, cover) {
    const camera = this.#camera;
    const view = camera.destination;
    const x = (feature.point[0] - view.x) * view.scale;
    const y = (feature.point[1] - view.y) * view.scale;
    const across = x + camera.width / 2 - (cover.offsetLeft + cover.offsetWidth + CLEARANCE);
    const down = y + camera.height / 2 - (cover.offsetTop - CLEARANCE);
    if (across >= 0 || down <= 0) return;
    const spansTheMap = cover.offsetWidth > camera.width * 0.8;
    const shift = spansTheMap ? { y: view.y + down / view.scale } : { x: view.x + across / view.scale };
    camera.glideTo({ ...view, ...shift });
  }

  /** Focus the map. The keyboard's sight and hints wait for a key, since a finger may have sent the reader here. */
  focus() {
    this.#canvas.focus();
    this.#canvas.classList.add("sent");
  }

  #hover(feature) {
    if (feature === this.#hovered) return;
    this.#hovered = feature;
    this.#canvas.classList.toggle("over-place", !!feature);
    this.#canvas.title = feature?.name ?? "";
    this.redraw();
  }

  redraw() {
    this.#pending ||= requestAnimationFrame(() => {
      this.#pending = 0;
      const camera = this.#camera;
      const marks = { selected: this.#selected, hovered: this.#hovered, showBackdrop: this.#showsBackdrop };
      this.scene?.draw(sharpContext(this.#canvas, camera.width, camera.height), camera, marks);
    });
  }
}

function keyEntry({ label, symbol, colour }) {
  const sample = element("canvas");
  drawSymbol(sharpContext(sample, 20, 20), symbol, [10, 10], 6, colour);
  return element("li", {}, sample, label);
}
