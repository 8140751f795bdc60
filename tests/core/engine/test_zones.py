from fractions import Fraction

import pytest

from ebbtide.loading.standing import effects_on
from ebbtide.moves.move import call
from ebbtide.narration.audience import Players
from ebbtide.narration.narrator import narrate_for
from ebbtide.rules.registry import attempt, chance_of_success
from ebbtide.views.fight import progress
from tests.inventing import apply, damage, new_condition, new_power
from tests.mapping import START, harbour, prepared_harbour, zone_of
from tests.playing import changing


@pytest.fixture
def table():
    return harbour()


def where(table, *names):
    return [zone_of(table.state, name) for name in names]


def conditions(table, name):
    return [one.name for one in effects_on(table.state, table[name])]


def told_to_players(table, line):
    played = attempt(table.state, table.call(line), generator=table.dice).table
    table.state = played.state
    players = Players(table.state.characters, {foe.id for foe in table.state.foes if foe.hidden})
    return "\n".join(str(line) for line, _ in narrate_for(players, played.events))


def test_the_party_starts_in_the_first_zone_and_enemies_in_the_last_unless_placed(table):
    assert where(table, "Ana", "Reef Crab 1", "Brine Stalker") == ["Dock", "Deck", "Mast"]


def test_an_attack_one_zone_away_closes_in_first(table):
    table.do("Ana attack Reef Crab 1 rolled 15 4")
    assert (where(table, "Ana"), table["Reef Crab 1"].hp) == (["Deck"], 5)
    assert table.log.startswith("Ana Marín moves to Deck, then hits Reef Crab 1 for 5")


def test_an_attack_out_of_reach_is_refused_with_the_distance_unless_it_is_made_anyway(table):
    assert "2 zones away" in table.refuses("Ana attack Brine Stalker")
    table.do("Ana attack Brine Stalker anyway rolled 15 4")
    assert where(table, "Ana") == ["Dock"] and table["Brine Stalker"].hp < 35


def test_movement_is_used_up_until_ones_own_turn_starts(table):
    table.do("Ana move Deck")
    assert "has moved" in table.refuses("Ana attack Brine Stalker")
    table.do(*["next"] * 7)
    assert "has moved" in table.refuses("Ana attack Brine Stalker")
    table.do("next", "Ana attack Brine Stalker rolled 2")
    assert where(table, "Ana") == ["Mast"]


def test_a_weapon_with_a_range_stays_put(table):
    table.do("Cy set range 2", "Cy attack Brine Stalker rolled 15 4")
    assert (where(table, "Cy"), table["Brine Stalker"].hp) == (["Dock"], 31)


def test_an_area_falls_on_one_zone_and_on_both_sides(table):
    table.do("teach Di Wave", "Bo place Deck")
    before = {one.name: one.hp for one in table.state.combatants}
    table.do("Di cast Wave on Deck")
    assert "casts Wave on Deck" in table.log
    assert sum(one.hp < before[one.name] for one in table.state.combatants) == 3
    assert (table["Reef Crab 1"].hp, table["Reef Crab 2"].hp, table["Bo"].hp) == (8, 8, 21)


def test_an_area_beyond_its_range_closes_in_and_naming_someone_aims_at_their_zone(table):
    table.do("teach Di Wave", "Di cast Wave on Brine Stalker")
    assert (where(table, "Di"), table["Brine Stalker"].hp, table["Reef Crab 1"].hp) == (["Deck"], 33, 10)


def test_a_push_goes_the_way_that_is_named(table):
    table.do("teach Ed Shove", "Ed cast Shove on Reef Crab 1 toward Mast rolled 15")
    assert where(table, "Ed", "Reef Crab 1") == ["Deck", "Mast"]


def test_a_push_stops_where_no_zone_is_further_and_a_pull_brings_nearer(table):
    table.do(new_power("Gust", {"do": "push", "amount": "5"}), new_power("Hook", {"do": "pull", "amount": "1"}))
    table.do("teach Ana Gust", "teach Ana Hook", "Reef Crab 1 condition Grappled", "Ana cast Gust on Reef Crab 1")
    assert where(table, "Ana", "Reef Crab 1") == ["Dock", "Mast"]
    table.do("Ana cast Hook on Brine Stalker")
    assert where(table, "Brine Stalker") == ["Deck"]


def test_a_trap_springs_once_and_only_on_entering(table):
    table.do("zone Deck with Net", "Bo place Deck")
    assert not conditions(table, "Bo") and not conditions(table, "Reef Crab 1")
    table.do("Cy move Deck rolled 3")
    assert conditions(table, "Cy") == ["Grappled"]
    assert table.asks("Ed move Deck") == []
    assert "cannot move: Grappled" in table.refuses("Cy move Dock")


def test_a_trap_on_the_way_stops_a_walk_and_the_attack_that_it_was_for(table):
    table.do("zone Deck with Net", "Ana set speed 2")
    # She must save against 12, and then beat Evasion: the chance of the attack alone is that from the Mast.
    alone = chance_of_success(table.state, table.call("Ana attack Brine Stalker anyway"))
    assert chance_of_success(table.state, table.call("Ana attack Brine Stalker")) == Fraction(9, 20) * alone
    table.do("Ana attack Brine Stalker rolled 3")
    assert (where(table, "Ana"), table["Brine Stalker"].hp) == (["Deck"], 35)


def test_two_traps_that_throw_someone_back_and_forth_come_to_an_end(table):
    table.do(new_power("Spring", {"do": "push", "amount": "1"}, when="enters", targets="other"))
    table.do("zone Deck with Spring", "zone Dock with Spring", "Ana move Deck")
    assert table.log.count("Spring goes off") == 2


def test_a_zone_holds_its_conditions_on_whoever_is_in_it(table):
    table.do("zone Dock holding Slippery", "Reef Crab 1 attack Cy rolled 11")
    assert where(table, "Reef Crab 1") == ["Dock"] and "misses" in table.log
    table.do("Cy move Deck")
    assert (conditions(table, "Cy"), conditions(table, "Reef Crab 1")) == ([], ["Slippery"])


def test_a_condition_put_on_a_zone_lasts_its_rounds_even_if_nobody_is_there(table):
    table.do(new_power("Grease", apply("Slippery", to="zone", rounds=1)), "teach Ana Grease")
    table.do("Reef Crab 1 and Reef Crab 2 place Mast", "Ana cast Grease on Deck", "Bo move Deck", *["next"] * 7)
    assert conditions(table, "Bo") == ["Slippery"]
    table.do("next")
    assert conditions(table, "Bo") == [] and "Deck no longer holds Slippery" in table.log


def test_a_zones_power_at_the_start_of_a_round_falls_on_all_who_are_in_it(table):
    table.do(new_power("Flames", damage("4", piercing=True), when="round start"), "zone Deck with Flames")
    table.do("Bo place Deck", *["next"] * 8)
    assert [table[name].hp for name in ("Reef Crab 1", "Bo", "Brine Stalker")] == [6, 18, 35]


def test_a_group_passes_over_those_out_of_range_and_a_trigger_does_not_reach_them(table):
    table.do(new_power("Roar", damage("2", piercing=True), targets="enemies", range=1), "teach Ana Roar")
    table.do("Ana cast Roar", "teach Cy Riposte", "Reef Crab 1 set range 1", "Reef Crab 1 attack Cy rolled 2")
    assert [table[name].hp for name in ("Reef Crab 1", "Brine Stalker")] == [8, 35] and not table["Cy"].used


def test_a_wind_up_falls_on_whoever_is_in_its_zone_by_then(table):
    rocks = new_power("Rocks", damage("3", piercing=True), targets="everyone", area="zone", windup=1)
    table.do(rocks, "teach Ana Rocks", "Ana cast Rocks on Deck", "Reef Crab 1 move Mast", "Bo move Deck", *["next"] * 8)
    assert [table[name].hp for name in ("Reef Crab 1", "Reef Crab 2", "Bo")] == [10, 7, 19]


def test_speed_comes_from_conditions_too_and_the_gm_is_only_reminded_of_it(table):
    table.do(new_condition("Swift", modifies={"speed": 1}, ends_on=["attack"]), "Ana condition Swift")
    table.do("Ana attack Brine Stalker rolled 2", "Bo move Mast")
    assert where(table, "Ana", "Bo") == ["Mast", "Mast"] and "with a speed of 1" in table.log


def test_a_condition_may_end_on_moving_but_not_on_being_pushed(table):
    table.do(new_condition("Braced", ends_on=["move"]), "Reef Crab 1 condition Braced", "teach Ed Shove")
    table.do("Ed cast Shove on Reef Crab 1 toward Mast rolled 15")
    assert conditions(table, "Reef Crab 1") == ["Braced"]
    table.do("Reef Crab 1 move Deck")
    assert conditions(table, "Reef Crab 1") == []


def test_team_maneuver_moves_an_ally_one_zone_and_leaves_them_their_own_movement(table):
    assert "not next to" in table.refuses("Di maneuver Cy to Mast")
    table.do("Di maneuver Cy to Deck", "Cy attack Brine Stalker rolled 2")
    assert where(table, "Cy") == ["Mast"]


def test_enemies_that_attack_together_each_close_in_and_those_too_far_are_left_out(table):
    table.do("Reef Crab 2 place Mast", "Reef Crab 1 volley Cy rolled 2")
    assert where(table, "Reef Crab 1", "Reef Crab 2") == ["Dock", "Mast"]


def test_a_summoned_enemy_arrives_in_its_summoners_zone(table):
    table.do(
        new_power("Call", {"do": "summon", "amount": "1", "enemy": "Reef Crab"}), "teach Ana Call", "Ana cast Call"
    )
    assert where(table, "Reef Crab 3") == ["Dock"]


def test_a_hidden_zone_hides_all_in_it_until_a_character_enters():
    table = prepared_harbour()
    table.do("encounter A zone Mast hidden", "encounter A zone Mast with Net", START)
    heard = [told_to_players(table, line) for line in (*["next"] * 8, "Reef Crab 1 move Mast rolled 1")]
    assert table["Brine Stalker"].hidden and table["Reef Crab 2"].hidden is not table["Reef Crab 1"].hidden
    assert not any(word in "".join(heard) for word in ("Mast", "Stalker", "Net"))
    assert "Reveal that zone first" in table.refuses("Brine Stalker reveal")
    assert "Mast is revealed" in told_to_players(table, "Ana move Mast")
    assert not any(foe.hidden for foe in table.state.foes)


def test_a_characters_range_is_not_counted_through_a_hidden_zone(table):
    table.do("zone Nest next to Mast", "zone Crawl next to Dock hidden", "zone Crawl next to Nest")
    table.do("Brine Stalker place Nest", "Cy set range 2", "Ed set range 2", "Ed set speed 0")
    table.do("new power Volley: All enemies. Range 2. 2 damage.", "teach Volley to Ed", "Ed cast Volley")
    assert (table["Reef Crab 1"].hp, table["Brine Stalker"].hp) == (9, 35)
    assert "3 zones away" in table.refuses("Ed attack Brine Stalker")
    table.do("Cy attack Brine Stalker rolled 2")
    assert where(table, "Cy") == ["Deck"]
    table.do("zone Nest next to Mast remove")
    assert "not counted through a hidden zone" in table.refuses("Ed attack Brine Stalker")
    table.do("reveal zone Crawl", "Ed cast Volley")
    assert table["Brine Stalker"].hp == 34


def test_a_foe_that_was_hidden_by_itself_stays_so_when_its_zone_is_revealed(table):
    table.do("Brine Stalker hide", "zone Mast hidden", "reveal zone Mast")
    assert table["Brine Stalker"].hidden


def test_removing_an_occupied_zone_puts_them_in_the_next_and_the_last_leaves_a_plain_fight(table):
    table.do("zone Mast remove")
    assert where(table, "Brine Stalker") == ["Deck"]
    table.do("zone Dock, Deck remove", "Ana attack Brine Stalker rolled 2")
    assert table.state.fight.positions == {}


def test_zones_that_are_first_added_in_a_fight_place_each_side_and_outlast_a_pause(table):
    table.do("end", "add new Rat hp 5 damage 1", "zone Quay, Pier")
    assert where(table, "Ana", "Rat") == ["Quay", "Pier"]
    table.do("Rat move Quay", "zone Buoy next to Pier", "pause", "resume")
    assert where(table, "Ana", "Rat") == ["Quay", "Quay"]


def test_a_zone_is_renamed_and_hidden_with_those_in_it(table):
    table.do("zone Mast rename Crow's Nest", "hide zone Crow's Nest")
    assert where(table, "Brine Stalker") == ["Crow's Nest"] and table["Brine Stalker"].hidden
    assert "no zone called 'Mast'" in table.refuses("zone Mast rename Top")
    assert "already a zone called" in table.refuses("zone Deck rename Dock")


def test_nobody_walks_to_a_zone_that_no_way_leads_to(table):
    table.do("zone Islet", "Reef Crab 1 place Islet")
    assert "No way leads from Dock to Islet" in table.refuses("Ana move Islet")
    assert "No way leads" in table.refuses("Ana attack Reef Crab 1")


def test_an_encounter_with_only_a_hazard_says_so_and_plays_on_until_an_enemy_is_beaten():
    table = prepared_harbour()
    table.do("new power Squall: All enemies. 1 damage, ignoring Armor.", "encounter Storm hazard Squall")
    hp = table["Ana"].hp
    table.do("start Storm level medium rolled 20 18 16 14 12")
    assert "It has no enemies" in table.log and "no enemies to play against" in table.refuses("resolve")
    table.do(*["next"] * 5)
    assert (table["Ana"].hp, progress(table.state).decided) == (hp - 2, False)
    assert "no enemies yet" in progress(table.state).words
    table.do("add Reef Crab initiative 1", "enemies damage 99")
    assert progress(table.state).decided and "no enemies yet" not in progress(table.state).words


def test_a_hazard_is_any_power_and_strikes_on_its_rounds():
    table = prepared_harbour()
    table.do(new_power("Rogue Wave", damage("1", piercing=True), targets="enemies"))
    table.do("encounter A hazard Rogue Wave round 2 every 3", START)
    lost = []
    for _ in range(5):
        table.do(*["next"] * 8)
        lost.append(22 - table["Bo"].hp)
    assert lost == [1, 1, 1, 2, 2]
    table.do("hazard Rogue Wave")
    assert table["Bo"].hp == 19


def test_zones_follow_a_rename_and_let_go_of_what_is_deleted(table):
    table.do("zone Deck with Net", "encounter A zone Deck with Net")
    net = next(one for one in table.state.powers.values() if one.name == "Net")
    table.do(changing(net, name="Snare"))
    assert table["A"].zones[1].powers == table.state.fight.encounter.zones[1].powers == ("Snare",)
    table.do(call("discard", key=net.id))
    assert table["A"].zones[1].powers == () and table.asks("Cy move Deck") == []


@pytest.mark.parametrize(
    "line", ["encounter Danger Zone add 2 Reef Crab", "encounter Danger Zone Two", "encounter Zone"]
)
def test_an_encounters_name_may_hold_the_word_zone(line):
    table = prepared_harbour()
    table.do(line)
    assert not table[line.removeprefix("encounter ").partition(" add")[0]].zones


def test_with_dwindle_alone_an_attack_closes_in_too():
    table = harbour(("dwindle",))
    assert "2 zones away" in table.refuses("Ana attack Brine Stalker")
    table.do("Reef Crab 1 attack Cy rolled 1")
    assert where(table, "Reef Crab 1") == ["Dock"]


def test_a_fight_with_no_zones_passes_over_every_word_for_them():
    table = prepared_harbour()
    table.do("encounter A zone Dock, Deck, Mast remove", START, "teach Di Wave", "teach Ed Shove")
    table.do("Ed cast Shove on Brine Stalker rolled 15", "Di cast Wave")
    assert [table[name].hp for name in ("Reef Crab 1", "Brine Stalker", "Bo")] == [8, 33, 21]
