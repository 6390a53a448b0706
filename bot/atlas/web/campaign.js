// The file's contents, and the questions that the page asks of them. A turn is an index into `frames`.

import { legible, spareColour } from "./colours.js";
import { fromHtml } from "./dom.js";
import { namePattern } from "./words.js";

export async function readCampaign(script) {
  if (script.type === "application/json") return new Campaign(JSON.parse(script.textContent));
  const packed = Uint8Array.from(atob(script.textContent), (character) => character.charCodeAt(0));
  const unpacked = new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Campaign(await new Response(unpacked).json());
}

class Campaign {
  #nations = new Map();
  #charts = new Map();
  #lines = null;

  constructor(contents) {
    Object.assign(this, contents);
    this.last = this.frames.length - 1;
    this.frames.forEach((frame, turn) => {
      for (const nation of this.shelf[frame.nations]) this.#noteNation(nation, turn);
      for (const chart of this.takeAll(frame.charts)) this.#noteChart(chart, turn);
    });
  }

  #noteNation({ id, name, colour }, turn) {
    if (!this.#nations.has(id)) this.#nations.set(id, { id, name, names: [], first: turn });
    const nation = this.#nations.get(id);
    Object.assign(nation, { name, last: turn, colour: colour ?? nation.colour });
    if (!nation.names.includes(name)) nation.names.push(name);
  }

  #noteChart({ title, nation, lines }, turn) {
    const key = JSON.stringify([title, nation]);
    if (!this.#charts.has(key)) this.#charts.set(key, { title, nation, lines: new Map() });
    const chart = this.#charts.get(key);
    for (const [line, value] of lines) {
      if (!chart.lines.has(line)) chart.lines.set(line, []);
      chart.lines.get(line)[turn] = value;
    }
  }

  takeAll(numbers) {
    return numbers.map((number) => this.shelf[number]);
  }

  /** Every nation that there has been, with its latest `name`, all its `names`, and its `first` and `last` turns. */
  get nations() {
    return [...this.#nations.values()];
  }

  nation(id) {
    return this.#nations.get(id);
  }

  nationsIn(turn) {
    return this.shelf[this.frames[turn].nations];
  }

  /** The nation with whose name a label ends. The longest wins, since North Korea ends with Korea. */
  nationEnding(label, turn) {
    const fitting = this.nationsIn(turn).filter(({ name }) => ` ${label}`.endsWith(` ${name}`));
    return fitting.sort((one, other) => other.name.length - one.name.length)[0];
  }

  nameOf(id, turn) {
    return (this.nationsIn(turn).find((nation) => nation.id === id) ?? this.nation(id))?.name ?? "A fallen nation";
  }

  colourOf(id) {
    return legible(this.nation(id)?.colour ?? spareColour(id));
  }

  /** Every chart. Its `lines` are values by turn, under a nation's id or a name. `nation` is its subject, if any. */
  get charts() {
    return [...this.#charts.values()];
  }

  page(number) {
    const page = this.shelf[number];
    return { ...page, sections: this.takeAll(page.sections) };
  }

  /** The reader's page about a place or a nation of that name, as it is today. */
  paperOn(name) {
    const paper = this.papers.find((one) => one.name === name);
    return paper && this.page(paper.page);
  }

  /** The places on that turn's map, each with its `look` and `facts`. None where the map is a game's own. */
  placesOn(map) {
    if (map?.land === undefined) return [];
    return this.takeAll(this.shelf[map.land].places).map((place, index) => ({
      ...place,
      look: this.shelf[map.looks[index]],
      facts: this.shelf[map.facts[index]],
    }));
  }

  /** For each turn, what the reader knew of one place. */
  pastOf(placeId) {
    return this.frames.map(({ maps: [map] }) => {
      if (map?.land === undefined) return null;
      const index = this.shelf[map.land].places.findIndex((number) => this.shelf[number].id === placeId);
      return index < 0 ? null : { look: this.shelf[map.looks[index]], facts: this.shelf[map.facts[index]] };
    });
  }

  /** All the news as `{turn, text}`, the newest first. */
  get lines() {
    const linesOf = (frame, turn) => this.#textsOf(frame.news).map((text) => ({ turn, text }));
    this.#lines ??= this.frames.map(linesOf).reverse().flat();
    return this.#lines;
  }

  #textsOf(news) {
    if (!news) return [];
    const pages = [news.gazette, ...news.reports.map((one) => one.report), news.hidden].filter((one) => one !== null);
    const lines = pages.flatMap((number) => this.page(number).sections.flatMap((section) => section.lines));
    const texts = lines.map((line) => [line.label, line.text, line.quote].filter(Boolean).join(" "));
    const story = news.update.map(({ html = "", caption }) => caption ?? fromHtml(html).textContent.trim());
    return [...new Set([...story, ...texts])];
  }

  /** The news up to a turn that has any of those names. */
  mentions(names, turn) {
    const pattern = namePattern(names);
    return this.lines.filter((line) => line.turn <= turn && pattern.test(line.text));
  }
}
