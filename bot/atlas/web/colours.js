// The theme, and the colours that a canvas cannot take from a style sheet.

const LIGHT_MAP = {
  dark: false,
  margin: "#b0ccda",
  sea: "#bcd6e2",
  shallows: "#d3e6ec",
  seaLine: "#ffffff70",
  seaInk: "#436c85",
  land: "#f1ead6",
  border: "#3a2c1040",
  frontier: "#33291c",
  fog: "#a5a7ab",
  ink: "#211e18",
  halo: "#fffdf6d9",
  highlight: "#16130e",
  neighbour: "#ffffff38",
};

const DARK_MAP = {
  dark: true,
  margin: "#0b131d",
  sea: "#101c2a",
  shallows: "#172839",
  seaLine: "#ffffff17",
  seaInk: "#7d9db8",
  land: "#383c42",
  border: "#00000059",
  frontier: "#e9e2d0",
  fog: "#181b20",
  ink: "#f6f2e8",
  halo: "#0e1116cc",
  highlight: "#ffffff",
  neighbour: "#ffffff14",
};

// The first eight are those of the bot's own pictures.
const SPARE_COLOURS = "#0072b2 #d55e00 #009e73 #e69f00 #cc79a7 #56b4e9 #882255 #332288 #8c6239 #9aa832 #8d5fb0 #2a9d9a";

export const isDark = () => document.documentElement.dataset.theme === "dark";

export const mapColours = () => (isDark() ? DARK_MAP : LIGHT_MAP);

export function spareColour(index) {
  const colours = SPARE_COLOURS.split(" ");
  return colours[index % colours.length];
}

const channelsOf = (colour) => [1, 3, 5].map((at) => parseInt(colour.slice(at, at + 2), 16));

export function blend(colour, towards, share) {
  const others = channelsOf(towards);
  const mixed = channelsOf(colour).map((own, index) => Math.round(own + (others[index] - own) * share));
  return `#${mixed.map((channel) => Math.max(channel, 0).toString(16).padStart(2, "0")).join("")}`;
}

/** How light a colour is, from 0 to 1. */
export function lightness(colour) {
  const [red, green, blue] = channelsOf(colour);
  return (0.299 * red + 0.587 * green + 0.114 * blue) / 255;
}

/** The colour, shaded if a thin line of it would be lost on the ground. */
export function legible(colour, onDark = isDark()) {
  if (onDark) return lightness(colour) < 0.35 ? blend(colour, "#ffffff", 0.35) : colour;
  return lightness(colour) > 0.78 ? blend(colour, "#000000", 0.25) : colour;
}

/** Set the theme, and change it with the system's or at the press of the button. */
export function watchTheme(button, changed) {
  const system = matchMedia("(prefers-color-scheme: dark)");
  const set = (dark) => {
    document.documentElement.dataset.theme = dark ? "dark" : "light";
    button.setAttribute("aria-label", dark ? "Light theme" : "Dark theme");
  };
  const change = (dark) => {
    set(dark);
    changed();
  };
  set(system.matches);
  system.addEventListener("change", () => change(system.matches));
  button.addEventListener("click", () => change(!isDark()));
}
