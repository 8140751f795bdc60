"""Using a resource: a plain use, a Class ability, a contact, or a prepared item."""

from collections.abc import Callable

from msgspec.structs import replace

from ebbtide.model.character import RESOURCES, Character, Resource, resource_name
from ebbtide.model.contact import ATTITUDES, Attitude, Contact
from ebbtide.model.item import Holding
from ebbtide.model.names import listed
from ebbtide.model.state import State
from ebbtide.model.story.people import as_known, contacts_of, known_people
from ebbtide.model.written_as_powers import ability_power
from ebbtide.moves.context import MoveContext
from ebbtide.moves.move import Moves
from ebbtide.moves.odds import percent
from ebbtide.moves.params import Args, Pick, Text, among, flag
from ebbtide.moves.questions import Choice, Option, Positional, Typed
from ebbtide.rules.common.engine_host import playing
from ebbtide.rules.common.holding import check_room
from ebbtide.rules.common.people import people
from ebbtide.rules.common.resource_checks import chance_to_dwindle
from ebbtide.rules.common.targets import CHARACTER, TARGET, combatants, must_stand, present
from ebbtide.rules.dwindle.check import spend_checks, usable_rank, why_useless
from ebbtide.rules.powers import usage

MOVES = Moves("Resources")


def _resources(state: State, args: Args) -> list[Option]:
    user, rules = state.characters.get(args.get("who", 0)), state.rules.dwindle
    if user is None:
        return [Option(resource, resource_name(resource)) for resource in RESOURCES]
    options = []
    for resource in user.dwindle.all_ranks:
        rank = user.rank(resource, state.party.tier)
        note = f"{rules.die_name(rank)} · {percent(chance_to_dwindle(rules, rank))} to dwindle" if rank else ""
        options.append(Option(resource, resource_name(resource), note, "" if rank else why_useless(user, resource)))
    return options


@MOVES.add(
    "use",
    "Use a resource",
    Pick(name="resource", label="Which resource?", options=_resources, noun="resource", none="No resource has a rank."),
    Text(name="what", label="For what", optional=True),
    actor=CHARACTER,
    aliases=("uses",),
    key="R",
)
def use(table: MoveContext, who: int, resource: str, what: str = "") -> None:
    """Contacts and Preparation ask what is made. If nothing is named, only the check is kept."""
    table.title = f"{table[who].name} uses {resource_name(resource)}"
    if resource == "contacts" and (name := _ask_contact(table, what)):
        make_contact(table, who, name, table.ask(Typed(label="Where can they get them in?", default="")))
    elif resource == "preparation" and (item := table.ask(Typed(label="Which item?", default=what))):
        prepare(table, who, item)
    else:
        purpose = f": {what}" * bool(what)
        table.announce(who, f"uses {resource_name(resource)}{purpose}.", spend_checks(table, who, resource)[1])


def _ask_contact(table: MoveContext, default: str) -> str:
    known = tuple(known_people(table.state))
    return str(table.ask(Typed(label="Who is the contact?", default=default, suggestions=known, is_a_person=True)))


def _abilities(state: State, args: Args) -> list[Option]:
    user = state.characters.get(args.get("who", 0))
    abilities = user.dwindle.abilities if user else ()
    return [
        Positional(index, one.name, f"{one.kind} {one.rank}" if one.kind != "text" else "")
        for index, one in enumerate(abilities)
    ]


def _has_class(table: MoveContext, who: int) -> None:
    must_stand(table, who)
    usable_rank(table, who, "class")


@MOVES.add(
    "ability",
    "Class ability",
    Pick(
        name="index",
        label="Which ability?",
        options=_abilities,
        noun="ability",
        none="They have no ability. Add one on their sheet.",
    ),
    # A line may name the target. A prompt asks for it when the ability needs one, so it has no box for it.
    Pick(name="target", label="On", options=combatants, noun="combatant", optional=True, applies=lambda *_: False),
    actor=CHARACTER,
    ready=_has_class,
    key="E",
)
def use_ability(table: MoveContext, who: int, index: int, target: int = 0) -> None:
    """The ability simply works, and then Class is checked."""
    ability = table.character(who).dwindle.abilities[index]
    table.title = f"{table[who].name} uses {ability.name}"
    if ability.text:
        table.say(0, f"{ability.name}: {ability.text[:200]}")
    if ability.kind == "damage" and not target and table.state.fight is None:
        table.say(who, f"deals {ability.rank} damage.", "No fight is running: say what it does")
    elif ability.kind == "damage":
        target = target or TARGET.ask(table.ask, table.state, {"who": who})
        TARGET.check(target, table.state, {"who": who})
    elif ability.kind != "text":
        neediest = _neediest(table.state, who, ability.kind)
        friend = Pick(name="target", label="On whom?", options=present, noun="character", default=neediest)
        target = table.character(target or friend.ask(table.ask, table.state, {})).id
    if target and target != who:
        table.title += f" on {table[target].name}"
    with playing(table) as host:
        power = host.loaded.loader.power(ability_power(ability), table[who], sort="ability", rank=ability.rank)
        usage.use(host, who, power, (target,) if target else ())


def _neediest(state: State, who: int, kind: str) -> int:
    """Who has the most Trauma to heal, or the least Class. Among equals it is the user."""

    def need(one: Character) -> tuple[int, bool]:
        return len(one.dwindle.trauma) if kind == "healing" else -one.rank("class", state.party.tier), one.id == who

    return max(state.present, key=need, default=state.characters[who]).id


def _has(resource: Resource) -> Callable[[MoveContext, int], int]:
    return lambda table, who: usable_rank(table, who, resource)


@MOVES.add(
    "contact",
    "Make a contact",
    Text(name="name", label="Who is the contact?", suggestions=people, is_a_person=True),
    Text(name="place", keyword="at", label="Where can they get them in?", default=""),
    actor=CHARACTER,
    ready=_has("contacts"),
)
def make_contact(table: MoveContext, who: int, name: str, place: str) -> None:
    """Someone whom they know already, or who was written in with nobody to know them, is not added again."""
    name = as_known(table.state, name)
    table.title = f"{table[who].name} knows {name}"
    theirs = (one for one in contacts_of(table.state, name) if one.known_by in (who, 0))
    contact = max(theirs, key=lambda one: one.known_by, default=None) or Contact(table.new_id(), name)
    places = dict.fromkeys(filter(None, (*contact.place.split("; "), place)))
    table.put(replace(contact, place="; ".join(places), known_by=who))
    table.announce(who, f"knows {name}{f' at {place}' if place else ''}.", spend_checks(table, who, "contacts")[1])


def _contacts(state: State, args: Args) -> list[Option]:
    return [Option(contact.id, contact.name, contact.place) for _, contact in sorted(state.contacts.items())]


@MOVES.add(
    "attitude",
    "Set a contact's attitude",
    Pick(
        name="contact", label="Which contact?", options=_contacts, noun="contact", none="Nobody has made a contact yet."
    ),
    Pick(name="attitude", label="Which attitude?", options=among(*ATTITUDES), noun="attitude"),
)
def set_attitude(table: MoveContext, contact: int, attitude: Attitude) -> None:
    table.put(replace(table.state.contacts[contact], attitude=attitude))
    table.say(0, f"{table.state.contacts[contact].name} is {attitude}.")


@MOVES.add(
    "prepare",
    "Declare an item",
    Text(name="item", label="Which item?"),
    flag("planted", "Planted earlier"),
    actor=CHARACTER,
    ready=_has("preparation"),
)
def prepare(table: MoveContext, who: int, item: str, planted: bool = False) -> None:
    table.title = f"{table[who].name} has {item} ready"
    table.write(who, ("gear",), (*table.character(who).gear, Holding(item, prepared=True)))
    how = "planted earlier" if planted else "ready"
    table.announce(who, f"has {item} {how}.", spend_checks(table, who, "preparation")[1])


def _prepared(character: Character | None) -> list[Option]:
    return [
        Positional(index, item.name) for index, item in enumerate(character.items if character else ()) if item.prepared
    ]


@MOVES.add(
    "keep",
    "Keep a prepared item",
    Pick(
        name="index",
        label="Keep which?",
        options=lambda state, args: _prepared(state.characters.get(args.get("who", 0))),
        noun="prepared item",
    ),
    actor=CHARACTER,
)
def keep(table: MoveContext, who: int, index: int) -> None:
    character = table.character(who)
    table.write(who, ("items", index, "prepared"), False)
    check_room(table.state, character, table.character(who).slots_used - character.slots_used)
    table.announce(who, f"keeps {character.items[index].name}.")


def keep_or_drop(table: MoveContext, who: int) -> None:
    """At the scene's end a prepared item takes a free slot, or it goes."""
    character = table.character(who)
    options = tuple(_prepared(character))
    if free := max(0, character.dwindle.slots - character.slots_used):
        detail = f"{free} of {character.dwindle.slots} slots free; the rest is dropped"
        question = Choice(
            label="Keep which prepared items?", who=who, options=options, many=(0, free), default=(), detail=detail
        )
        for index in table.ask(question):
            keep(table, who, index)
    if dropped := _prepared(table.character(who)):
        table.edit(who, items=tuple(item for item in table.character(who).items if not item.prepared))
        table.announce(
            who, f"leaves {listed(option.name for option in dropped)} behind.", "" if free else "No slot is free"
        )
