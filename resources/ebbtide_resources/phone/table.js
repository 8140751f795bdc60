// What both the phone and the television show: the order, the party, the last roll and handouts. It keeps to Chromium 68.

import { bar, capital, el, icon } from "./elements.js";

export const chips = (marks) =>
  marks.map((mark) =>
    el(
      `span.chip.${mark.harms ? "harms" : mark.motif === "windup" ? "windup" : ""}`,
      icon(mark.harms ? "warning" : mark.motif),
      [mark.name, mark.aside].filter(Boolean).join(" "),
    ),
  );

export const trauma = (boxes) => chips(boxes && boxes.length ? [{ name: `Trauma ${boxes.join(", ")}`, harms: true }] : []);

export const face = ({ name, tint, portrait }) =>
  portrait
    ? el("img.face", { src: `picture/${portrait}`, alt: "" })
    : el(`span.face.tint-${tint}`, { "aria-hidden": "true" }, [...name][0]);

function faceOf(turn, heroes) {
  const hero = turn.side === "party" && heroes.find((one) => one.name === turn.name);
  return hero || turn.portrait ? face(hero || turn) : el("span.face.foe", icon(turn.side === "enemy" ? "foe" : "me"));
}

const SHORT = { Preparation: "Prep" };

export const resources = (pairs) =>
  pairs.length > 0 &&
  el("div.pools.resources", pairs.map(([name, die]) => el(`div.points.${die === "spent" ? "spent" : ""}`, el("span.label", SHORT[name] || name), el("span", el("b", die)))));

export const goods = (pairs) =>
  el("ul.rows", pairs.map(([name, count]) => el("li", el("span.grow", name), el("b", count))));

// Each slice has two arcs, so that a single one is still a whole circle.
function dial({ filled, size }) {
  const drawing = document.createElementNS("http://www.w3.org/2000/svg", "svg");
  drawing.setAttribute("viewBox", "-20 -20 40 40");
  drawing.setAttribute("aria-hidden", "true");
  const edge = (at) => [Math.sin, (angle) => -Math.cos(angle)].map((along) => 19 * along((2 * Math.PI * at) / size)).join(" ");
  for (let at = 0; at < size; at += 1) {
    const slice = document.createElementNS(drawing.namespaceURI, "path");
    slice.setAttribute("d", `M0 0L${edge(at)}A19 19 0 0 1 ${edge(at + 0.5)}A19 19 0 0 1 ${edge(at + 1)}z`);
    slice.setAttribute("class", at < filled ? "filled" : "empty");
    drawing.appendChild(slice);
  }
  return drawing;
}

export const clocks = (faces) =>
  faces.length > 0 &&
  el(
    "ul.clocks",
    { "aria-label": "Clocks" },
    faces.map((one) => el(`li.${one.lost_at ? "challenge" : ""}.${one.outcome}`, dial(one), el("span", el("b", one.name), el("small", one.words)))),
  );

/** The newest move first, with each move's results in their order. */
export function happenings(results) {
  const moves = [];
  for (const one of results) {
    if (one.starts_move || !moves.length) moves.unshift([]);
    moves[0].push(one);
  }
  const row = (one) => el(`li.${one.is_latest ? "latest" : ""}`, el("span", el("b", one.text), one.detail && el("small", one.detail)));
  return el("ul.rows.results", moves.map((move) => move.map(row)));
}

export const order = ({ fight, party: heroes, me }) =>
  el(
    "ol.rows",
    fight.order.map((turn) =>
      el(
        `li.${turn.side}.${turn.standing ? "" : "fallen"}`,
        { "aria-current": turn.up && "step" },
        faceOf(turn, heroes),
        el(
          "span.grow",
          el("b", turn.name, turn.side === "party" && me && turn.name === me.name && " (you)"),
          turn.weaknesses.length > 0 && el("small", `Weak to ${turn.weaknesses.join(", ")}`),
          turn.marks.length > 0 && el("span.chips", chips(turn.marks)),
        ),
        el("span.dim", turn.health),
        turn.up && el("b.accent", "Up"),
      ),
    ),
  );

export const points = (label, amount, ink) =>
  el(`div.points.${ink}`, { role: "img", "aria-label": `${label} ${amount.now} of ${amount.most}` }, el("span.label", label), el("span", el("b", amount.now), el("small", `/${amount.most}`)), bar(amount));

export const party = ({ party: heroes }) =>
  el(
    "ul.party",
    heroes.map((hero) =>
      el(
        "li",
        { "aria-current": hero.up && "step" },
        el("div.named", face(hero), el("b", hero.name), el("div.chips", chips(hero.marks), trauma(hero.trauma))),
        el("div.pools", points("HP", hero.hp, "hp"), hero.pools.map(([pool, amount]) => points(capital(pool), amount, pool))),
        resources(hero.dice),
      ),
    ),
  );

const MARKS = { bold: "b", italic: "i", struck: "s", code: "code", marked: "mark", underlined: "u", raised: "sup", cites: "sup", lowered: "sub" };

const picture = (digest, width, alt) => el("img", { src: `picture/${encodeURIComponent(digest)}`, width: width || null, alt: alt || "A picture from the GM" });

function spans(runs = [], linkTo) {
  return runs.map((run) => {
    if (run.picture) return picture(run.picture, run.width);
    const marked = (run.marks || []).reduce((inner, mark) => el(MARKS[mark] || "span", inner), run.text);
    const href = run.link && linkTo && linkTo(run.link);
    return href ? el("a", { href }, marked) : marked;
  });
}

/** `linkTo` gives the address that a link leads to, if it leads anywhere. */
export const blocks = (parts = [], linkTo) => parts.map((part) => block(part, linkTo));

function block(part, linkTo) {
  const words = spans(part.spans, linkTo);
  switch (part.kind) {
    case "heading":
      return el("h4", words);
    case "item":
      return el("div.item", el("span", part.label), el("div", words, blocks(part.blocks, linkTo)));
    case "quote":
    case "callout":
    case "embed":
      return el("blockquote", words.length > 0 && el("p", el("b", words)), blocks(part.blocks, linkTo));
    case "code":
      return el("pre", words);
    case "rule":
      return el("hr");
    case "footnotes":
      return el("div", el("hr"), el("small", blocks(part.blocks, linkTo)));
    case "table": {
      const line = (row, at) => row.some((cell) => at || cell.length) && el("tr", row.map((cell) => el(at ? "td" : "th", spans(cell, linkTo))));
      return el("div.table", el("table", columns(part.rows || []), (part.rows || []).map(line)));
    }
    case "picture":
      return picture(part.label, part.level, (part.spans || []).map((run) => run.text).join(""));
    default:
      return el("p", words);
  }
}

export const handout = ({ title, blocks: parts }, linkTo) => el("article.handout", title && el("h3", title), blocks(parts, linkTo));

// Give each column a share of the width by the root of its longest cell, for a page whose tables have a fixed layout.
function columns(rows) {
  const length = (cell) => (cell || []).reduce((sum, run) => sum + (run.text || "").length, 4);
  const weights = (rows[0] || []).map((_, at) => Math.sqrt(rows.reduce((most, row) => Math.max(most, length(row[at])), 0)));
  const total = weights.reduce((sum, weight) => sum + weight, 0);
  return el("colgroup", weights.map((weight) => {
    const column = el("col");
    column.style.setProperty("--share", `${(100 * weight) / total}%`);
    return column;
  }));
}
