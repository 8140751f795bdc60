// The card that asks this player something. It says what the question is for and what it costs, and then takes the answer.

import { diceInput, rollsTogether } from "./dice.js";
import { el } from "./elements.js";

const button = (kind, label, click) => el(`button.${kind}`, { type: "button", click }, label);

/** What a prompt is about. It stays the same when only a bonus or an option changes, so what was typed is kept. */
export const topicOf = ({ title, questions, so_far: soFar }) => JSON.stringify([title, soFar, questions.length && questions[0].label]);

/** `card` has a `draft` to keep what is typed in, `redraw`, `reply` to send parts of an answer, `tell` and a `warning`. */
export function promptCard(prompt, card) {
  const [question] = prompt.questions;
  const title = el("h2", { tabindex: "-1" }, prompt.title);
  const top = el("div.top", title, prompt.can_cancel && button("quiet", "Cancel", () => card.reply({ cancel: true })));
  if (!question) return el("div.card", top, el("p.dim", "Waiting for the GM…"));
  const isRoll = question.kind === "roll";
  const answer = (given) => card.reply({ answers: { 0: given } });
  return el(
    "div.card",
    top,
    el(
      "div.about",
      prompt.cost && el("p.cost", `This costs ${prompt.cost}.`),
      prompt.can_cancel && card.warning && el("p.cost", card.warning),
      (isRoll ? rollsTogether(prompt.questions) : [question]).map((one) => inWords(one, prompt.title)),
      prompt.so_far.length > 0 && el("p.dim", `Your dice so far · ${prompt.so_far.slice(-3).join(" · ")}`),
      el("div.settings", prompt.settings.map((one) => setting(one, card.reply))),
    ),
    el(`div.answer.${question.kind}`, isRoll ? diceInput(prompt, card) : INPUTS[question.kind](question, answer, card)),
  );
}

function inWords({ label, dice, bonus, detail, chance }, title) {
  const asked = [!title.startsWith(label) && label, [dice, bonus].filter(Boolean).join(" ")].filter(Boolean).join(" · ");
  return el("p", asked, detail && el("span.dim", asked && " · ", detail), chance && el("b.accent", ` · ${chance}`));
}

const INPUTS = {
  offer: ({ no, yes }, answer) => el("div.buttons", button("", no, () => answer(false)), button("", yes, () => answer(true))),

  choice({ options, least, most }, answer, { draft, tell }) {
    const words = ({ name, note, price, barred }) => [
      el("span.grow", el("b", name), (barred || note) && el("small", barred || note)),
      price && el("span.price", price),
    ];
    if (least === 1 && most === 1) {
      const pick = (option, at) =>
        el("button", { click: () => (option.barred ? tell(option.barred, true) : answer([at])), "aria-disabled": option.barred && "true" }, words(option));
      return el("div.options", options.map(pick));
    }
    const ticked = draft.ticked || {};
    const tick = ({ name }) =>
      el("input", { type: "checkbox", checked: ticked[name], change: (event) => (draft.ticked = Object.assign(ticked, { [name]: event.target.checked })) });
    const ticks = options.map(tick);
    return form(
      () => answer(ticks.flatMap((one, at) => (one.checked ? [at] : []))),
      el("div.options", options.map((option, at) => el("label", ticks[at], words(option)))),
      el("div.buttons", el("button.primary", least === most ? `Choose these ${most}` : "Choose these")),
    );
  },

  text(question, answer, { draft }) {
    const box = el(
      "input",
      { "aria-label": question.label, value: draft.text === undefined ? question.default : draft.text, "data-key": "typed" },
      { inputmode: question.is_number && "numeric", autocomplete: "off" },
      { input: () => (draft.text = box.value), focus: () => draft.text === undefined && box.select() },
    );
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
  if (kind === "flag") return el("button", { "aria-pressed": String(value), click: () => set(!value), "data-key": name }, label);
  const change = (event) => set(options[event.target.selectedIndex][0]);
  const listed = options.map(([one, words]) => el("option", { selected: one === value }, words));
  return el("label", el("small", label), el("select", { change, "data-key": name }, listed));
}
