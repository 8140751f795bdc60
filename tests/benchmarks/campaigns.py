"""The usual campaign, and one ten times its size, made by playing real moves."""

import shutil
from itertools import cycle, islice
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from msgspec.structs import replace

from ebbtide import Campaign
from ebbtide.exchange.sample import sample_state
from ebbtide.loading.standing import is_won

CHARACTERS, ENEMIES, ENCOUNTERS, MOVES = 8, 200, 50, 5_000
RAID = 204


def make_campaign(path, times):
    """It ends in the first round of an eight-player raid. Returns the bytes that the file grew by for each move."""
    # Waiting for the disk 50,000 times would only make the benchmark slow.
    memory = "/dev/shm" if Path("/dev/shm").is_dir() else None
    with TemporaryDirectory(dir=memory) as folder:
        with Campaign.create_from(Path(folder, path.name), _stocked(times)) as campaign:
            empty, dice = campaign.path.stat().st_size, Random(1)
            for line in islice(_play(campaign, dice), MOVES * times):
                campaign.do(line, dice=dice)
            growth = (campaign.path.stat().st_size - empty) / (MOVES * times)
            for line in ["end"] * bool(campaign.state.fight) + ["long rest heal", 'start "Undertow\'s Wake"']:
                campaign.do(line, dice=dice)
        shutil.copyfile(campaign.path, path)
    return growth


def _stocked(times):
    state = sample_state()
    state = replace(
        state, characters={key: replace(one, attendance="present") for key, one in state.characters.items()}
    )
    sizes = {"characters": CHARACTERS, "enemies": ENEMIES, "encounters": ENCOUNTERS}
    for collection, size in sizes.items():
        entities = getattr(state, collection)
        keys = range(state.last_id + 1, state.last_id + 1 + size * times - len(entities))
        copies = {
            key: replace(one, id=key, name=f"Old {one.name} {key}x") for key, one in zip(keys, cycle(entities.values()))
        }
        if collection == "characters":
            copies = {key: replace(one, attendance="retired") for key, one in copies.items()}
        state = replace(state, **{collection: entities | copies}, last_id=state.last_id + len(copies))
    return state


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
