// The card that asks this player something. It shows one question at a time, within reach of a thumb.

import { el } from "./elements.js";

// Up to this size, a lone die has a button for each face.
const MOST_FACES = 20;

const button = (kind, label, click) => el(`button.${kind}`, { type: "button", click }, label);

/** `reply` sends parts of an answer to this prompt. */
export function promptCard(prompt, reply) {
  const [question] = prompt.questions;
  const answer = (given) => reply({ answers: { 0: given } });
  const title = el("h2", { tabindex: "-1" }, prompt.title);
  const top = el("div.top", title, prompt.can_cancel && button("quiet", "Cancel", () => reply({ cancel: true })));
  if (!question) return el("div.card", top, el("p.dim", "Waiting for the GM…"));
  const label = !prompt.title.startsWith(question.label) && question.label;
  const words = [label, question.dice, question.detail].filter(Boolean).join(" · ");
  return el(
    "div.card",
    top,
    el("p.dim", words, question.chance && el("b.accent", ` · ${question.chance}`)),
    question.kind === "roll" && el("div.settings", prompt.settings.map((one) => setting(one, reply))),
    INPUTS[question.kind](question, answer, reply),
  );
}

const INPUTS = {
  offer: ({ no, yes }, answer) =>
    el("div.buttons", button("", no, () => answer(false)), button("primary", yes, () => answer(true))),

  roll({ sides }, answer, reply) {
    const roll = button("primary", "Roll for me", () => reply({ roll: true }));
    if (sides.length === 1 && sides[0] <= MOST_FACES) {
      const faces = Array.from({ length: sides[0] }, (_, at) => button("", at + 1, () => answer([at + 1])));
      const pad = el("div.faces", { role: "group", "aria-label": "What your die shows" }, faces);
      pad.style.setProperty("--across", [6, 5, 4].find((across) => sides[0] % across === 0) || 5);
      return [pad, el("div.buttons", roll)];
    }
    const box = (label, more) => el("input", { "aria-label": label, placeholder: label, required: true, autocomplete: "off", ...more });
    const boxes =
      sides.length && sides.length <= 8
        ? sides.map((size) => box(`d${size}`, { inputmode: "numeric", pattern: "[0-9]+" }))
        : [box("Each face, with spaces between")];
    const faces = () =>
      boxes.flatMap((one) => one.value.trim().split(/[\s,]+/)).map((face) => (face === "00" ? 100 : Number(face)));
    return form(() => answer(faces()), el("div.boxes", boxes), el("div.buttons", el("button", "Use my dice"), roll));
  },

  choice({ options, least, most }, answer) {
    const words = (option) => [el("b.grow", option.name), el("span.dim", option.note)];
    if (least === 1 && most === 1) {
      return el("div.options", options.map((option, at) => button("", words(option), () => answer([at]))));
    }
    const ticks = options.map(() => el("input", { type: "checkbox" }));
    return form(
      () => answer(ticks.flatMap((tick, at) => (tick.checked ? [at] : []))),
      el("div.options", options.map((option, at) => el("label", ticks[at], words(option)))),
      el("div.buttons", el("button.primary", least === most ? `Choose these ${most}` : "Choose these")),
    );
  },

  text(question, answer) {
    const box = el("input", { "aria-label": question.label, value: question.default, autocomplete: "off" });
    return form(() => answer(box.value), el("div.boxes", box), el("div.buttons", el("button.primary", "OK")));
  },
};

function form(done, ...parts) {
  const submit = (event) => {
    event.preventDefault();
    done();
  };
  return el("form", { submit }, parts);
}

function setting({ name, label, kind, value, options }, reply) {
  const set = (to) => reply({ settings: { [name]: to } });
  if (kind === "flag") return el("button", { "aria-pressed": String(value), click: () => set(!value) }, label);
  if (kind === "text") {
    return el("label", label, el("input", { value, inputmode: "numeric", change: (event) => set(event.target.value) }));
  }
  const all = [[null, "The usual"], ...options];
  const change = (event) => set(all[event.target.selectedIndex][0]);
  return el("label", label, el("select", { change }, all.map(([one, words]) => el("option", { selected: one === value }, words))));
}
