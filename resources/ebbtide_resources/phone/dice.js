// Entering the faces of real dice. All that are asked for stand together, and nothing is sent until they are confirmed.

import { el } from "./elements.js";

// A die of up to this size has a button for each face, and up to this many dice have a place each.
const MOST_FACES = 20;
const MOST_DICE = 24;

const hasAPad = ({ kind, sides }) => kind === "roll" && sides.length > 0 && Math.max(...sides) <= MOST_FACES;

/** The rolls that are answered together: the first, and those after it while they fit. */
export function rollsTogether(questions) {
  const rolls = questions.filter(hasAPad);
  const fit = hasAPad(questions[0]) && !questions[0].run && rolls.flatMap((one) => one.sides).length <= MOST_DICE;
  return fit ? rolls : questions.slice(0, 1);
}

/** The size of each die of a run, as far as its faces so far tell. */
function sizesIn({ most, sizes, shrinks_on: shrinksOn }, faces) {
  const dice = [];
  let shrunk = 0;
  while (shrunk < sizes.length && dice.length < (most && most <= MOST_DICE ? most : Math.min(most || Infinity, faces.length + 1))) {
    dice.push(sizes[shrunk]);
    if (shrinksOn.includes(faces[dice.length - 1])) shrunk += 1;
  }
  return dice;
}

/** `card` has the `draft` that outlives this drawing of it, `redraw` and `reply`. */
export function diceInput(prompt, card) {
  const rolls = rollsTogether(prompt.questions);
  const [first] = rolls;
  return hasAPad(first) && first.sides.length <= MOST_DICE ? pad(prompt, rolls, card) : typed(first, card);
}

function pad(prompt, rolls, { draft, redraw, reply }) {
  const { run } = rolls[0];
  const sizesFor = (faces) => (run ? sizesIn(run, faces) : rolls.flatMap((one) => one.sides));
  // A face that no longer fits its die goes, with those after it.
  const given = draft.faces || [];
  const misfit = given.findIndex((face, at) => !(face <= sizesFor(given)[at]));
  const faces = misfit < 0 ? given : given.slice(0, misfit);
  const sizes = sizesFor(faces);
  const at = Math.min(draft.at === undefined ? faces.length : draft.at, faces.length, sizes.length - 1);

  function change(more) {
    Object.assign(draft, more);
    redraw();
  }

  function send(roll) {
    if (run) return reply({ run: faces, roll });
    const left = [...faces];
    const whole = rolls.map((one) => [one, left.splice(0, one.sides.length)]).filter(([one, own]) => own.length === one.sides.length);
    return reply({ answers: Object.fromEntries(whole.map(([one, own]) => [prompt.questions.indexOf(one), own])), roll });
  }

  const place = (size, index) =>
    el(
      "button",
      { click: () => change({ at: index }), "aria-current": index === at && "true", "data-key": `die ${index}`, disabled: index > faces.length },
      { "aria-label": `Die ${index + 1}, a d${size}: ${faces[index] || "not entered"}` },
      faces[index] ? el("b", faces[index]) : el("small", `d${size}`),
    );
  const face = (number) =>
    el(
      "button",
      { click: () => change({ faces: Object.assign([...faces], { [at]: number }), at: undefined }) },
      { "aria-pressed": String(faces[at] === number), "data-key": `face ${number}` },
      number,
    );
  const total = run && (!run.most || run.most > MOST_DICE) ? run.most : sizes.length;
  const count = total ? `${at + 1} of ${total}` : `Die ${at + 1}`;
  const numbers = Array.from({ length: sizes[at] }, (_, index) => index + 1);
  const isWhole = faces.length === sizes.length;
  // Part of one roll cannot be sent, so rolling would throw those faces away.
  const canRoll = !faces.length || (run && !isWhole);
  return [
    (run || sizes.length > 1) && el("div.places", el("span.dim", count), sizes.map(place)),
    el(`div.faces.d${sizes[at]}`, { role: "group", "aria-label": `What your d${sizes[at]} shows` }, numbers.map(face)),
    el(
      "div.buttons",
      canRoll
        ? el("button", { click: () => send(true), "data-key": "roll" }, faces.length ? "Roll the rest for me" : "Roll for me")
        : el("button", { click: () => change({ faces: [], at: undefined }), "data-key": "roll" }, "Clear"),
      el("button.primary", { click: () => send(false), disabled: !isWhole, "data-key": "use" }, isWhole && faces.length < 5 ? `Use ${faces.join(", ")}` : "Use my dice"),
    ),
  ];
}

function typed({ sides }, { draft, reply }) {
  const label = sides.length === 1 ? `d${sides[0]}` : "Each face, with a point between";
  const input = (event) => (draft.text = event.target.value);
  const box = el("input", { "aria-label": label, placeholder: label, value: draft.text, input, "data-key": "typed" });
  Object.assign(box, { required: true, autocomplete: "off", inputMode: sides.length === 1 ? "numeric" : "decimal" });
  const submit = (event) => {
    event.preventDefault();
    const faces = box.value.split(/[\s,.]+/).filter(Boolean);
    reply({ answers: { 0: faces.map((face) => (face === "00" ? 100 : Number(face))) } });
  };
  const roll = el("button", { type: "button", click: () => reply({ roll: true }) }, "Roll for me");
  return el("form", { submit }, el("div.boxes", box), el("div.buttons", roll, el("button.primary", "Use my dice")));
}
