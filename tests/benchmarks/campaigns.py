"""The usual campaign, and one ten times its size in every kind of thing, made by playing real moves."""

import shutil
from io import BytesIO
from itertools import accumulate, cycle, islice, product
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from msgspec.structs import replace
from PIL import Image

from ebbtide import Campaign
from ebbtide.exchange.sample import sample_state
from ebbtide.loading.standing import is_won
from ebbtide.model.clock import Clock
from ebbtide.model.holdings import Holding
from ebbtide.model.note import Attachment, Note
from ebbtide.model.state import COLLECTIONS
from ebbtide.moves.editing import editing
from ebbtide.moves.move import call

# How many of each the usual campaign has.
SIZES = {"characters": 8, "enemies": 200, "encounters": 50, "contacts": 20, "powers": 60, "conditions": 30}
SIZES |= {"items": 100, "shops": 5, "clocks": 3}
NOTES, PICTURES, MAPS, STASHED, DAYS, MOVES = 300, 20, 5, 15, 3, 5_000
FOLDERS = ("People", "Places/Coast", "Places/Deeps", "Quests", "Game sessions", "Lore")
WORDS = ["".join(parts) for parts in product(*[("ka", "lo", "mir", "sen", "tu", "bel", "or", "quay", "ish", "da")] * 4)]
RAID = 204


def make_campaign(path, times):
    """It ends in the first round of an eight-player raid. Returns the bytes that the file grew by for each move."""
    # Waiting for the disk 50,000 times would only make the benchmark slow.
    memory = "/dev/shm" if Path("/dev/shm").is_dir() else None
    with TemporaryDirectory(dir=memory) as folder:
        with Campaign.create_from(Path(folder, path.name), _stocked(times)) as campaign:
            _add_pictures(campaign, times)
            empty, dice = campaign.path.stat().st_size, Random(1)
            for line in islice(_play(campaign, dice), MOVES * times):
                campaign.do(line, dice=dice)
            growth = (campaign.path.stat().st_size - empty) / (MOVES * times)
            for line in ["end"] * bool(campaign.state.fight) + ["long rest heal", 'start "Undertow\'s Wake"']:
                campaign.do(line, dice=dice)
            if few := [name for name in COLLECTIONS.values() if len(getattr(campaign.state, name)) < 3 * times]:
                raise SystemExit(f"The campaign needs more of these: {', '.join(few)}.")
        shutil.copyfile(campaign.path, path)
    return growth


def all_present(state):
    return replace(state, characters={key: replace(one, attendance="present") for key, one in state.characters.items()})


def _stocked(times):
    state = all_present(sample_state())
    clock = Clock(state.last_id + 1, "The tide", 6, 2, shown=True)
    story = with_story(replace(state, clocks={clock.id: clock}, last_id=clock.id), times)
    state = replace(story, notes=state.notes | story.notes)
    for collection, size in SIZES.items():
        entities = getattr(state, collection)
        keys = range(state.last_id + 1, state.last_id + 1 + size * times - len(entities))
        copies = {
            key: replace(one, id=key, name=f"Old {one.name} {key}x") for key, one in zip(keys, cycle(entities.values()))
        }
        if collection == "characters":
            copies = {key: replace(one, attendance="retired") for key, one in copies.items()}
        state = replace(state, **{collection: entities | copies}, last_id=state.last_id + len(copies))
    stash = tuple(Holding(one.name) for one in list(state.items.values())[-STASHED * times :])
    days = {f"Day {number}": state.party.day_plan for number in range(DAYS * times)}
    return replace(state, party=replace(state.party, items=stash, other_days=days))


def _add_pictures(campaign, times):
    """Put pictures among the notes, and under the maps of the newest encounters."""

    def picture(seed):
        file = BytesIO()
        Image.frombytes("RGB", (16, 12), Random(seed).randbytes(16 * 12 * 3)).resize((1024, 768)).save(file, "JPEG")
        return campaign.add_portrait(file.getvalue())

    for number in range(PICTURES * times):
        campaign.play(call("save", entity=Attachment(0, f"Sketch {number}.jpg", "Pictures", picture(number))))
    for one in list(campaign.state.encounters.values())[-MAPS * times :]:
        campaign.play(editing(one, replace(one, picture=picture(one.name))))


def with_story(state, times, shared=20):
    """Put 300 notes in place of the state's, so many `times` over.

    Each has about 2 KB of words as uneven as a language's, five links and a secret. One in `shared` is shared.
    """
    random = Random(1)
    weights = list(accumulate(1 / rank for rank in range(1, len(WORDS) + 1)))

    def words(count):
        return " ".join(random.choices(WORDS, cum_weights=weights, k=count))

    keys = range(state.last_id + 1, state.last_id + 1 + NOTES * times)
    titles, notes = {one: f"{words(2).title()} {one}" for one in keys}, {}
    for one, folder in zip(keys, cycle(FOLDERS)):
        matter = f"tags: [{folder.split()[0].lower()}]\naliases: [{words(2)}]\n" + "shared: true\n" * (
            one % shared == 1
        )
        parts = (f"## {words(2)}\n\n{words(35)} [[{titles[random.choice(keys)]}]].\n\n" for _ in range(5))
        notes[one] = Note(one, titles[one], folder, f"---\n{matter}---\n{''.join(parts)}> [!secret]\n> {words(20)}\n")
    return replace(state, notes=notes, last_id=keys[-1])


def _play(campaign, dice):
    """Fight after fight, with loot and a rest between, and a new game session every third."""
    for number, encounter in enumerate(cycle(campaign.state.encounters[key] for key in (201, 202, 203, RAID))):
        yield f'start "{encounter.name}"'
        while not is_won(campaign.state) and any(one.hp for one in campaign.state.present):
            state = campaign.state
            actor = state.find(state.fight.current.who)
            is_character = actor.id in state.characters
            targets = [one for one in (state.foes if is_character else state.present) if one.hp]
            if actor.hp and targets:
                if is_character and actor.tidal.pools["focus"].now and dice.random() < 0.3:
                    yield f'"{actor.name}" aim'
                yield f'"{actor.name}" attack "{dice.choice(targets).name}" anyway'
            yield "next"
        yield from ("end", "loot", "long rest heal", *["new session"] * (number % 3 == 2))
