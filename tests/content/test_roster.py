"""The shipped fighters are complete, and each specialist's maneuver pays by the exact odds."""

import pytest

from game.battle.commands.command import command_from
from game.files.content.reader import shipped_content
from game.files.user import library
from game.model.gear import UNARMED
from game.text.catalog import catalog
from game.ui.art.figures import ids_with_art
from tests.staging import staged

ROSTER, ARMOURY = shipped_content().roster, shipped_content().armoury
SPECIALISTS = [key for key in ROSTER if key not in ("sparring", "envoy")]


def facing(drawing, one, other, initiative=(8, 7), **changes):
    """A, whose turn it is, against B."""
    return staged(
        drawing,
        A={"like": one, "initiative": initiative[0]} | changes.pop("A", {}),
        B={"like": other, "initiative": initiative[1]} | changes.pop("B", {}),
        **changes,
    )


def step(do, **fields):
    return command_from({"do": do, **fields})


def at_b(do, **fields):
    return step(do, target="B", **fields)


def worth(battle, *commands):
    """The mean Initiative that B loses."""
    return -battle.forecast(*commands).swing("B")


def test_everything_has_art_of_its_own():
    assert (
        {profile.figure for profile in ROSTER.values()}
        == set(ROSTER)
        <= set(ids_with_art("figure"))
    )
    assert set(ARMOURY.weapons) - {UNARMED} <= set(ids_with_art("item"))
    assert set(ARMOURY.mounts) <= set(ids_with_art("mount"))


def test_everything_is_named_and_described_in_italian():
    described = [*ROSTER.values(), *(listed.value for listed in library.rulesets())]
    texts = [text for each in described for text in (each.name, each.about)]
    texts += [ARMOURY[key].name for key in ARMOURY.ids()]
    assert [text for text in texts if not catalog("it").get(("content", text))] == []


def test_everyone_has_a_price():
    assert len(SPECIALISTS) >= 12
    assert all(profile.cost > 0 for profile in ROSTER.values())


@pytest.mark.parametrize("key", [key for key in SPECIALISTS if ROSTER[key].weapon != UNARMED])
def test_the_armed_lose_a_fifth_of_their_damage_with_their_weapon(key):
    armed = facing("AB" if key != "archer" else "A..B", key, "warden")
    bare = facing("AB", key, "warden", A={"weapon": UNARMED})
    assert worth(bare, at_b("attack")) < 0.8 * worth(armed, at_b("attack"))


def test_the_wrestler_controls_grapples_that_others_cannot():
    def control(key):
        return facing("AB", key, "knight").forecast(at_b("grapple")).effect

    assert control("wrestler") > 1 / 3 > 3 * control("sparring")


def test_the_wrestlers_slam_gets_through_plate():
    battle = facing("AB", "wrestler", "knight")
    punch = worth(battle, at_b("attack"))
    battle.play(at_b("grapple", rolls={"attack": 8, "gambit": 3, "control": 6, "resist": 3}))
    assert worth(battle, step("slam")) > 3 * punch


def test_the_wrestlers_hold_is_hard_to_escape():
    battle = facing("AB", "wrestler", "archer")
    battle.play(at_b("hold", rolls={"attack": 8}))
    battle.play(step("end"))
    assert battle.forecast(step("escape")).hit < 0.2


def test_the_ogre_hits_harder_with_a_barrel_than_with_its_club():
    club = worth(facing("AB", "ogre", "knight"), at_b("attack"))
    battle = facing("A......B", "ogre", "knight", items=[("barrel", (0, 0))])
    assert worth(battle, at_b("throw", item="barrel")) > club


def test_the_ogres_shove_ends_a_crashed_enemy_sooner_than_its_club():
    battle = facing("AB...._", "ogre", "warden", (10, 0))
    blow = battle.forecast(at_b("attack", kind="decisive"))
    assert battle.forecast(at_b("shove")).out > 0.5 > 4 * blow.out


def test_the_duellists_feint_opens_another_duellists_guard():
    battle = facing("AB", "duellist", "duellist")
    thrust = at_b("attack")
    assert battle.forecast(at_b("feint"), thrust).hit > battle.forecast(thrust).hit + 0.15


def test_the_duellists_disarm_strips_a_knight_of_its_defence():
    battle = facing("AB......", "duellist", "knight")
    assert battle.forecast(at_b("feint"), at_b("disarm")).effect > 0.8
    armed = battle.sheet("B").defence.total
    battle.play(at_b("disarm", rolls={"attack": 8}))
    battle.play(step("end"))
    assert battle.sheet("B").defence.total <= armed - 2


@pytest.mark.parametrize("victim", ["archer", "mage", "warden", "lancer"])
def test_the_axeman_breaks_most_weapons_in_one_blow(victim):
    forecast = facing("AB", "axeman", victim).forecast(at_b("sunder"))
    assert forecast.chance(lambda branch: branch.state["B"].gear.wielded is None) > 0.5


def test_the_lancers_charge_hits_half_as_hard_again():
    standing = worth(facing("AB", "lancer", "warden"), at_b("attack"))
    assert worth(facing("A......B", "lancer", "warden"), at_b("charge")) > 1.4 * standing


def test_the_warden_unhorses_at_no_cost_in_damage():
    battle = facing("AB", "warden", "lancer")
    assert battle.forecast(at_b("unhorse")).effect > 0.6
    assert worth(battle, at_b("unhorse")) == pytest.approx(worth(battle, at_b("attack")))


def test_the_warden_gives_up_little_to_trip_a_knight():
    battle = facing("AB", "warden", "knight")
    assert battle.forecast(at_b("trip")).effect > 0.6
    assert worth(battle, at_b("attack")) - worth(battle, at_b("trip")) < 1.5


def test_the_archers_clip_drops_a_crashed_harpy_into_the_chasm():
    battle = facing("A...B", "archer", "harpy", (8, 0), B={"terrain": "_", "height": "low"})
    shot = battle.forecast(at_b("attack", kind="decisive"))
    assert battle.forecast(at_b("clip")).out > 0.7 > 5 * shot.out


def test_the_skirmisher_throws_better_than_it_stabs_and_steps_in_and_out():
    stab = worth(facing("AB", "skirmisher", "warden"), at_b("attack"))
    battle = facing("A.......B", "skirmisher", "warden")
    battle.play(step("dash", to=[2, 0]))
    assert worth(battle, at_b("throw")) > 1.5 * stab
    battle.play(at_b("throw"))
    assert battle.check(step("dash", to=[0, 0])) is None


def test_the_rogue_hides_from_an_archer_and_strikes_better_for_it():
    seen = facing("A...B", "rogue", "archer", A={"terrain": "*"})
    hidden = facing("A...B", "rogue", "archer", A={"terrain": "*", "statuses": ("hidden",)})
    assert seen.forecast(step("hide")).hit > 0.75
    assert worth(hidden, at_b("throw")) > 1.3 * worth(seen, at_b("throw"))
