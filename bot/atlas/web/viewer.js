// What is being looked at: the turn, the map, the place and the panel. The address after `#` names the panel.

import { clamp } from "./camera.js";
import { placeCard } from "./card.js";
import { chartsPanel } from "./charts.js";
import { byId, element, fill } from "./dom.js";
import { Editor } from "./editor.js";
import { landOf } from "./land.js";
import { MapView } from "./map-view.js";
import { nationPanel, nationsPanel } from "./nations.js";
import { PlacesScene } from "./places.js";
import { ShapesScene } from "./shapes.js";
import { Timeline } from "./timeline.js";
import { updatePanel } from "./update.js";
import { capitalised } from "./words.js";

export const WIDE_SCREEN = matchMedia("(width >= 900px)");

export class Viewer {
  #tab = "";
  #nation;
  #mapName = "";
  #chosen;
  #mapView = new MapView((feature) => this.#tapped(feature));
  #editor;
  #tabs;

  constructor(campaign) {
    this.campaign = campaign;
    this.turn = campaign.last;
    this.timeline = new Timeline(this);
    this.#editor = campaign.editor && new Editor(this);
    const hasMap = campaign.frames.some((frame) => frame.maps.length);
    this.#tabs = [hasMap && "map", "update", "nations", "charts", this.#editor && "edit"].filter(Boolean);
    byId("atlas").classList.toggle("mapless", !hasMap);
    byId("maps").addEventListener("change", (event) => {
      this.#mapName = event.target.value;
      this.refresh();
    });
  }

  get scene() {
    return this.#mapView.scene;
  }

  get isEditing() {
    return this.#tab === "edit";
  }

  followAddress() {
    const [typed, nation] = location.hash.slice(1).split("/");
    const tab = this.#tabs.includes(typed) ? typed : this.#tabs[0];
    const wasEditing = this.isEditing;
    this.#tab = tab === "map" && WIDE_SCREEN.matches ? "update" : tab;
    this.#nation = nation ? this.campaign.nation(Number(nation)) : undefined;
    if (this.isEditing) {
      this.timeline.stop();
      this.turn = this.campaign.last;
    }
    if (this.isEditing !== wasEditing) this.#mapView.showBackdrop(this.isEditing);
    byId("atlas").dataset.tab = this.#tab;
    for (const link of document.querySelectorAll("nav a")) {
      link.hidden = !this.#tabs.includes(link.hash.slice(1));
      link.ariaCurrent = link.hash === `#${this.#tab}` ? "page" : null;
    }
    this.refresh();
    byId("panel").scrollTop = 0;
  }

  #go(address) {
    location.hash = address;
    this.followAddress();
  }

  showTurn(turn) {
    this.turn = clamp(turn, 0, this.campaign.last);
    this.refresh();
    if (this.#tab === "update") byId("panel").scrollTop = 0;
  }

  showUpdate(turn) {
    this.turn = turn;
    this.#go("update");
    byId("panel").focus();
  }

  showNation(id) {
    this.#go(`nations/${id}`);
    byId("panel").focus();
  }

  showOnMap(features) {
    if (!WIDE_SCREEN.matches && !this.isEditing) this.#go("map");
    this.#mapView.reveal(features);
    this.focusMap();
  }

  showFeature(feature) {
    this.showOnMap([feature]);
    this.#tapped(feature);
  }

  focusMap() {
    this.#mapView.focus();
  }

  closeCard() {
    this.#tapped(undefined);
    this.focusMap();
  }

  #tapped(feature) {
    if (this.isEditing) return this.#editor.tap(feature);
    this.#chosen = feature;
    this.#showMap();
    byId("card").scrollTop = 0;
    if (feature) this.#mapView.uncover(feature, byId("card"));
  }

  /** What a nation holds on the map that is showing. */
  featuresOf(id) {
    const holderOf = ({ facts, note = "" }) => (facts ? facts.owner : this.campaign.nationEnding(note, this.turn)?.id);
    return (this.scene?.features ?? []).filter((feature) => !feature.unnamed && holderOf(feature) === id);
  }

  refresh() {
    const focused = document.activeElement;
    const hadFocus = byId("panel").contains(focused);
    this.timeline.show();
    this.#showMap();
    fill(byId("panel"), this.#tab === "map" ? [] : element("div", {}, this.#panel()));
    if (hadFocus) (byId(focused.id) ?? byId("panel")).focus({ preventScroll: true });
  }

  #panel() {
    if (this.isEditing) return this.#editor.panel();
    if (this.#tab === "charts") return chartsPanel(this);
    if (this.#tab === "nations") return this.#nation ? nationPanel(this, this.#nation) : nationsPanel(this);
    return updatePanel(this);
  }

  #showMap() {
    const { maps } = this.campaign.frames[this.turn];
    const map = maps.find((one) => one.name === this.#mapName) ?? maps[0];
    const option = (one) => element("option", { value: one.name, selected: one === map }, capitalised(one.name));
    fill(byId("maps"), maps.map(option));
    byId("maps").hidden = maps.length < 2;
    const scene = map ? this.sceneOf(map) : null;
    const selected = scene && this.#selectedIn(scene);
    this.#mapView.show(scene, selected);
    byId("card").hidden = !selected || this.isEditing;
    if (!byId("card").hidden) fill(byId("card"), placeCard(this, selected));
  }

  /** The same place, though it may have moved on this turn's map. */
  #selectedIn({ features }) {
    if (this.isEditing) return features.find(({ id }) => id === this.#editor.held);
    const chosen = this.#chosen;
    const isNamesake = ({ name }) => !chosen.unnamed && name === chosen.name;
    return chosen && (features.find(({ id }) => id === chosen.id) ?? features.find(isNamesake));
  }

  sceneOf(map) {
    const { campaign } = this;
    const legend = campaign.shelf[map.legend];
    if (map.land === undefined) return new ShapesScene(map, campaign, legend);
    const land = landOf(campaign, map.land, () => this.#mapView.redraw());
    const nameOf = (id) => campaign.nameOf(id, this.turn);
    if (!this.isEditing) return new PlacesScene(map, land, campaign.placesOn(map), { legend, nameOf });
    const { places, links } = this.#editor;
    return new PlacesScene({ ...map, marches: [] }, land, places, { legend, nameOf, links });
  }
}
