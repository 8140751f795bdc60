// Every element is made here. Text is only ever appended as text, so nothing that anyone types becomes markup.
// The television loads this too, so it keeps to what Chromium 68 has.

const flat = (parts) => [].concat(...parts.map((part) => (Array.isArray(part) ? flat(part) : [part])));

/** `el("p.dim", {id: "x"}, "words", child)`. Attributes and children that are false, null or "" are left out. */
export function el(kind, ...parts) {
  const [tag, ...classes] = kind.split(".");
  const element = document.createElement(tag);
  element.classList.add(...classes.filter(Boolean));
  for (const part of flat(parts)) {
    if (!part && part !== 0) continue;
    if (part.constructor !== Object) {
      element.append(part);
      continue;
    }
    for (const [name, value] of Object.entries(part)) {
      if (typeof value === "function") element.addEventListener(name, value);
      else if (value || value === 0) element.setAttribute(name, value);
    }
  }
  return element;
}

const drawn = new Map();

/** Fill the element with this id, unless it already shows this data. The focus stays on the same `data-key`. */
export function draw(id, data, make) {
  const json = JSON.stringify(data);
  if (drawn.get(id) === json) return false;
  drawn.set(id, json);
  const holder = document.getElementById(id);
  const focused = holder.contains(document.activeElement) && document.activeElement.dataset.key;
  const top = holder.scrollTop;
  holder.textContent = "";
  holder.append(...el("div", make()).childNodes);
  holder.scrollTop = top;
  const again = focused && [...holder.querySelectorAll("[data-key]")].find((one) => one.dataset.key === focused);
  if (again) again.focus({ preventScroll: true });
  return true;
}

export function bar({ now, most }) {
  const filled = el("span");
  filled.style.width = `${most ? Math.min(100, (100 * now) / most) : 0}%`;
  return el("span.bar", { "aria-hidden": "true" }, filled);
}

export const capital = (word) => word.charAt(0).toUpperCase() + word.slice(1);

export const section = (title, ...parts) => el("section", el("h2", title), ...parts);

const SHAPES = {
  me: "M12 4a4 4 0 1 0 0 8 4 4 0 0 0 0-8M4 21c0-4 4-6 8-6s8 2 8 6",
  fight: "M4 4l14 14M20 4L6 18M15 20l5-5M4 15l5 5M18 18l3 3M6 18l-3 3",
  gear: "M5 21V11a5 5 0 0 1 5-5h4a5 5 0 0 1 5 5v10zM9 6V3h6v3M5 14h14M9 14v3",
  story: "M12 6C9 4 6 4 3 5v14c3-1 6-1 9 1 3-2 6-2 9-1V5c-3-1-6-1-9 1v14",
  sword: "M20 4v4L10 18l-4-4L16 4zM4 12l8 8M8 16l-4 4",
  sights: "M12 6a6 6 0 1 0 0 12 6 6 0 0 0 0-12M12 2v7M12 15v7M2 12h7M15 12h7",
  windup: "M6 3h12M6 21h12M7 3c0 9 10 9 10 18M17 3c0 9-10 9-10 18",
  shield: "M12 3l8 3v6c0 4-3 8-8 9-5-1-8-5-8-9V6z",
  heart: "M12 20l-7-7a4.5 4.5 0 0 1 7-6 4.5 4.5 0 0 1 7 6z",
  allies: "M8 6a3 3 0 1 0 0 6 3 3 0 0 0 0-6M2 20c0-3 3-5 6-5s6 2 6 5M18 7v8M14 11h8",
  drop: "M12 3c4 5 6 8 6 12a6 6 0 0 1-12 0c0-4 2-7 6-12",
  bolt: "M13 2L5 14h6l-1 8 9-13h-6z",
  eye: "M2 12c5-9 15-9 20 0-5 9-15 9-20 0M12 9.5a2.5 2.5 0 1 0 0 5 2.5 2.5 0 0 0 0-5",
  die: "M12 2l9 5v10l-9 5-9-5V7zM12 7l5 9H7z",
  foe: "M8 21v-4a8 8 0 1 1 8 0v4zM9 11v1M15 11v1M12 18v3",
  warning: "M12 3l10 18H2zM12 10v4M12 17.5v.1",
  coin: "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18M12 8l3 4-3 4-3-4z",
  next: "M5 5l9 7-9 7zM18 5v14",
  star: "M12 3l2.5 6.5L21 12l-6.5 2.5L12 21l-2.5-6.5L3 12l6.5-2.5z",
};
const MOTIFS = {
  sword: ["attack", "heavy", "break", "damage", "strike"],
  sights: ["aim", "precision", "advantage", "pierce"],
  shield: ["shield", "stance", "unbreakable", "armor", "steadfast", "temp hp"],
  heart: ["heal", "restore", "second wind", "eat"],
  allies: ["assist", "help", "maneuver", "raid boost", "contact", "give"],
  drop: ["water", "poison", "drain"],
  bolt: ["lightning", "infusion", "push"],
  eye: ["insight"],
  die: ["check", "spirit check", "focus check", "skill", "use"],
  gear: ["prepare", "drop", "repair", "forge"],
  coin: ["buy", "count", "repay"],
};

export function icon(motif) {
  const shape = Object.keys(MOTIFS).find((name) => MOTIFS[name].includes(motif)) || motif;
  const [svg, path] = ["svg", "path"].map((tag) => document.createElementNS("http://www.w3.org/2000/svg", tag));
  svg.setAttribute("viewBox", "0 0 24 24");
  svg.setAttribute("aria-hidden", "true");
  path.setAttribute("d", SHAPES[Object.keys(SHAPES).includes(shape) ? shape : "star"]);
  svg.append(path);
  return svg;
}
