"""The rules of Dwindle that a campaign can change."""

from collections.abc import Iterator

from ebbtide.views.common.house_tables import Grid, Tables

SWITCHES = {
    "dwindle.repair_all_at_once": "One repair restores every Armor rank",
    "dwindle.refresh_each_session": "Bought ranks come back at the start of each game session",
    "dwindle.pay_rolls_afresh": "Paying after a count rolls the Wealth checks afresh",
}


def grids(tables: Tables) -> Iterator[Grid]:
    topic = "Dwindle resources"
    ranks = [f"rank {rank}" for rank in range(1, 6)]
    yield tables.series(topic, "Sides of each rank's die", "dwindle.rank_dice", "Die sides", ranks)
    resources = {
        "dwindles_on": "The highest face that dwindles",
        "block_per_rank": "The damage that each Armor rank can block",
        "repair_cost": "The loot that a repair costs",
        "item_slots": "A new character's number of item slots",
    }
    yield tables.listing(topic, "Resources", "dwindle", resources)
    topic = "Skills, Trauma and XP"
    numbers = {
        "skill_target": "The skill check's target number",
        "healing_fills_at": "The healing progress that mends Trauma",
        "rank_xp": "The XP that a rank costs",
        "setback_xp": "The XP that a Setback gives",
        "break_bonus": "The damage that a Break adds",
    }
    yield tables.listing(topic, "Numbers", "dwindle", numbers)
    skills = {f"skills.{index}": f"Skill {index + 1}" for index in range(len(tables.ours["dwindle"]["skills"]))}
    yield tables.listing(topic, "Skills", "dwindle", {"attack_skill": "The usual skill for an attack"} | skills)
    boxes = [f"box {box}" for box in range(1, 7)]
    yield tables.series(topic, "Tier of each Trauma box", "dwindle.trauma_tiers", "Trauma tier", boxes)
    tiers = [f"Tier {tier}" for tier in range(2, 6)]
    yield tables.series(topic, "Team XP for each Tier", "dwindle.tier_xp", "Team XP", tiers)
