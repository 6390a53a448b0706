// Editing the places sheet by pointing at today's map.

import { element, quiet } from "./dom.js";
import { spareColour } from "./colours.js";
import { PlacesSheet, RefusedEdit } from "./places-sheet.js";
import { counted } from "./words.js";

const LONGEST_NAME = 40;
const TOOLS = {
  Name: "Tap a place, and type its name.",
  Owner: "Choose an owner, and tap each place that it gets.",
  Join: "Tap the place to keep, and then the one that becomes part of it.",
  Border: "Tap two places, to add a border between them or take theirs away.",
};

export class Editor {
  /** The id of the place that was tapped first. */
  held = null;
  #viewer;
  #today;
  #steps;
  #saved;
  #tool = "Name";
  #owner;
  #fault = "";

  constructor(viewer) {
    const { campaign } = viewer;
    this.#viewer = viewer;
    this.#today = campaign.placesOn(campaign.frames.at(-1).maps[0]);
    this.#steps = [{ sheet: new PlacesSheet(this.#today, campaign.editor) }];
    this.#saved = this.#sheet;
    this.#owner = campaign.nationsIn(campaign.last)[0]?.id ?? null;
    addEventListener("beforeunload", (event) => {
      if (this.#sheet !== this.#saved) event.preventDefault();
    });
  }

  get #sheet() {
    return this.#steps.at(-1).sheet;
  }

  /** The places as the edits leave them. A part looks like the place that it has joined. */
  get places() {
    const sheet = this.#sheet;
    const borders = this.held ? sheet.bordersOf(this.held) : [];
    return this.#today.map((place) => {
      const whole = sheet.before.places.get(sheet.wholeOf(place.id));
      const { terrain = whole.terrain, owner = whole.facts.owner ?? null } = sheet.cells.get(whole.id) ?? {};
      const colour = owner === null ? undefined : (this.#viewer.campaign.nation(owner).colour ?? spareColour(owner));
      const partOf = whole === place ? undefined : whole.id;
      const facts = owner === null ? {} : { owner };
      return { ...place, name: sheet.nameOf(whole.id), terrain, borders, partOf, facts, look: { colour } };
    });
  }

  /** Pairs to draw a line between: added borders, joins, and the borders of the place in hand. */
  get links() {
    const sheet = this.#sheet;
    const bordering = this.#tool === "Border" && this.held ? sheet.bordersOf(this.held) : [];
    return [
      ...[...sheet.straits].map((pair) => pair.split(" ")),
      ...[...sheet.cells].filter(([, cells]) => cells.partOf).map(([id, cells]) => [id, cells.partOf]),
      ...bordering.map((other) => [this.held, other]),
    ];
  }

  tap(feature) {
    const id = feature ? this.#sheet.wholeOf(feature.id) : null;
    const { held } = this;
    const name = (one) => this.#sheet.nameOf(one);
    this.#fault = "";
    this.held = null;
    if (id && this.#tool === "Owner") {
      this.#make(`${name(id)} goes to ${this.#nameOfOwner(this.#owner)}.`, (sheet) => sheet.given(id, this.#owner));
    } else if (!id || !held || this.#tool === "Name") {
      this.held = id;
    } else if (id !== held && this.#tool === "Join") {
      this.#make(`${name(id)} becomes part of ${name(held)}.`, (sheet) => sheet.joined(held, id));
    } else if (id !== held) {
      const verb = this.#sheet.bordersOf(held).includes(id) ? "no longer borders" : "borders";
      this.#make(`${name(held)} ${verb} ${name(id)}.`, (sheet) => sheet.withBorderToggled(held, id));
    }
    this.#viewer.refresh();
    document.querySelector("#panel input")?.select();
  }

  #nameOfOwner(owner) {
    return owner === null ? "nobody" : this.#viewer.campaign.nation(owner).name;
  }

  #make(told, edit) {
    try {
      this.#steps.push({ told, sheet: edit(this.#sheet) });
    } catch (fault) {
      if (!(fault instanceof RefusedEdit)) throw fault;
      this.#fault = fault.message;
    }
  }

  /** A listener that does something, and then shows what came of it. */
  #doing(act) {
    return (event) => {
      event.preventDefault();
      this.#fault = "";
      act(event);
      this.#viewer.refresh();
    };
  }

  panel() {
    const edits = this.#steps.slice(1).reverse();
    const button = (label, attributes, act) =>
      element("button", { id: `edit-${label.split(" ")[0]}`, ...attributes, onclick: this.#doing(act) }, label);
    const toolButton = (tool) =>
      button(tool, { "aria-pressed": `${tool === this.#tool}` }, () => {
        this.#tool = tool;
        this.held = null;
      });
    const tools = Object.keys(TOOLS).filter((tool) => tool !== "Join" || this.#viewer.campaign.editor.canJoin);
    const disabled = edits.length === 0;
    const advice = [
      "Send the saved sheet with ",
      element("code", {}, "/mod map file:"),
      ". It shows you a preview first.",
    ];
    return element(
      "div",
      { class: "editor" },
      element("div", { class: "tools", role: "group", "aria-label": "Tools" }, tools.map(toolButton)),
      this.#tool === "Name" && this.held ? this.#nameForm() : quiet(TOOLS[this.#tool]),
      this.#tool === "Owner" && this.#ownerMenu(),
      this.#fault && element("p", { class: "fault", role: "alert" }, this.#fault),
      element(
        "div",
        { class: "saving" },
        button("Undo", { disabled }, () => this.#steps.pop()),
        button(`Save the sheet (${counted(edits.length, "edit")})`, { class: "primary", disabled }, () => this.#save()),
      ),
      quiet(advice),
      element(
        "ol",
        { "aria-label": "Edits" },
        edits.map(({ told }) => element("li", {}, told)),
      ),
    );
  }

  #nameForm() {
    const id = this.held;
    const was = this.places.find((place) => place.id === id);
    const field = (value = "") =>
      element("input", { type: "text", value, maxlength: LONGEST_NAME, autocomplete: "off" });
    const fields = [field(was.name), field(was.terrain)];
    const onsubmit = this.#doing(() => {
      const [name, typed] = fields.map(({ value }) => value.trim().replace(/\s+/g, " "));
      const terrain = typed === was.terrain ? "" : typed;
      const told = `${was.name} is now ${[name, terrain].filter(Boolean).join(", ")}.`;
      if (name !== was.name || terrain) this.#make(told, (sheet) => sheet.described(id, { name, terrain }));
      if (this.#fault) return;
      this.held = null;
      this.#viewer.focusMap();
    });
    const labels = [`Name of place ${id}`, "Terrain"].map((words, at) => element("label", {}, words, fields[at]));
    return element("form", { onsubmit }, labels, element("button", {}, "Set"));
  }

  #ownerMenu() {
    const { campaign } = this.#viewer;
    const owners = [...campaign.nationsIn(campaign.last).map((nation) => nation.id), null];
    const options = owners.map((id) => element("option", { selected: id === this.#owner }, this.#nameOfOwner(id)));
    const onchange = (event) => (this.#owner = owners[event.target.selectedIndex]);
    return element("select", { "aria-label": "New owner", onchange }, options);
  }

  #save() {
    const text = this.#sheet.asCsv((owner) => this.#nameOfOwner(owner));
    const href = URL.createObjectURL(new Blob([text], { type: "text/csv" }));
    element("a", { href, download: "places.csv" }).click();
    this.#saved = this.#sheet;
  }
}
