"""The corners of the rules, each as a picture and a sentence."""

from game.battle.commands.command import command_from
from game.battle.ecs.events import Rolled
from game.play.script.json_report import state_report
from game.play.script.runner import scripted
from tests.staging import picture, staged

HIT = {"attack": 9, "damage": 0}
SEIZE = {"attack": 9, "gambit": 2, "control": 4, "resist": 1}
SAME_TICK = {"initiative": 10, "wits": 1}
FLYING = {"flies": True, "height": "low"}


def play(battle, do, target=None, **keys):
    step = {"do": do, **({"target": target} if target else {}), **keys}
    events = battle.play(scripted(command_from(step)))
    return {event.roll.pool.name: event.roll for event in events if isinstance(event, Rolled)}


def refusal(battle, do, target=None, **keys):
    refused = battle.check(
        command_from({"do": do, **({"target": target} if target else {}), **keys})
    )
    return refused and refused.family


def of(battle, fighter):
    return state_report(battle)["fighters"][fighter]


def ground(battle):
    return [(each.item.id, each.at) for each in battle.state().ground.items]


def turns(battle, count):
    """Who has each of the next turns, if all just end them."""
    order = ""
    for _ in range(count):
        order += battle.state().order.active
        play(battle, "end")
    return order


def test_a_shove_stops_before_a_wall():
    battle = staged("AB..#")
    play(battle, "shove", "B", rolls=HIT)
    assert picture(battle) == "A..B#"


def test_a_diagonal_shove_goes_whole_steps_of_three_metres():
    battle = staged("A.... .B... ..... ..... .....")
    play(battle, "shove", "B", rolls=HIT)
    assert of(battle, "B")["at"] == [3, 3]


def test_impact_applies_to_any_early_stop_and_to_no_other():
    for drawing, wounds in (("AB.C", 1), ("AB", 1), ("AB._", 1), ("AB....#", 0)):
        battle = staged(drawing, rules={"shove": {"impact": 1}})
        play(battle, "shove", "B", rolls=HIT)
        assert of(battle, "B")["wounds"] == wounds


def test_a_low_flyer_is_shoved_over_fire_and_a_chasm_unharmed():
    battle = staged("AB^__=", B=FLYING | {"initiative": 0})
    play(battle, "shove", "B", rolls=HIT)
    assert (picture(battle), of(battle, "B")["wounds"]) == ("A.^_B=", 0)


def test_the_ruleset_says_who_falls_into_a_chasm():
    for chasm, initiative, out in (("anyone", 8, True), ("nobody", 0, False)):
        battle = staged("AB_", rules={"board": {"chasm": chasm}}, B={"initiative": initiative})
        play(battle, "shove", "B", rolls=HIT)
        assert (of(battle, "B")["at"] is None) == out


def test_no_effect_follows_damage_that_puts_the_target_out():
    battle = staged("AB.D", B={"mount": "horse"})
    play(battle, "unhorse", "B", kind="decisive", rolls={"attack": 9, "damage": 7})
    assert (of(battle, "B")["status"], of(battle, "B")["wounds"], ground(battle)) == (
        ["out"],
        7,
        [],
    )


def test_what_a_fighter_timed_ends_when_it_goes_out():
    battle = staged("DAB.C", D={"initiative": 9}, A={"wounds": 6})
    play(battle, "shove", "B", rolls=HIT)
    play(battle, "end")
    assert of(battle, "B")["status"] == ["staggered"]
    play(battle, "attack", "A", kind="decisive", rolls={"attack": 9, "damage": 1})
    assert of(battle, "B")["status"] == []


def test_a_fighter_that_burns_out_in_its_own_turn_passes_it_on_at_once():
    battle = staged("A^....BC", A={"wounds": 6})
    assert play(battle, "charge", "B") == {}
    assert (of(battle, "A")["status"], battle.state().order.active) == (["out"], "B")


def test_waiters_go_last_in_the_named_tick_in_order_of_waiting():
    battle = staged("ABCD", D={"initiative": 6, "wits": 1})
    play(battle, "wait", "C")
    play(battle, "wait", "D")
    assert battle.track() == [("C", "D", "A", "B")]
    assert turns(battle, 4) == "CDAB"


def test_a_waiter_stays_in_its_tick_if_the_named_fighter_waits_too():
    battle = staged("ABCD")
    play(battle, "wait", "B")
    play(battle, "wait", "D")
    assert turns(battle, 4) == "ACDB"


def test_a_waiter_goes_next_if_the_named_fighter_goes_out():
    battle = staged("ACDBE")
    play(battle, "wait", "E")
    play(battle, "attack", "E", kind="decisive", rolls={"attack": 9, "damage": 7})
    assert turns(battle, 4) == "BACD"


def test_waiting_sets_up_a_clash():
    battle = staged("AB")
    play(battle, "wait", "B")
    assert "clash" in play(battle, "attack", "A", react="clash")


def test_a_main_action_spent_on_standing_rules_out_wait_and_clash():
    battle = staged("ABC D..", B=SAME_TICK | {"statuses": ("prone",)}, C=SAME_TICK | {"wits": 2})
    play(battle, "attack", "B", react="stand", rolls={"attack": 0})
    play(battle, "end")
    assert refusal(battle, "attack", "B", react="clash") == "no_reaction"
    play(battle, "end")
    assert refusal(battle, "wait", "D") == "no_action"


def test_a_clash_whose_start_burns_the_target_out_rolls_nothing():
    battle = staged("AB.D", B=SAME_TICK | {"terrain": "^", "wounds": 6})
    assert play(battle, "throw", "B", react="clash") == {}
    assert ground(battle) == [("sword", (1, 0))]
    assert refusal(battle, "guard") == "no_action"


def test_a_clash_pool_is_counted_after_the_turn_starts():
    battle = staged("AB", B=SAME_TICK | {"terrain": "^", "wounds": 1})
    assert play(battle, "attack", "B", react="clash")["clash"].pool.dice.total == 9


def test_a_cancelled_decisive_attack_costs_nothing_more_once_its_maker_is_crashed():
    for damage, initiative in ((7, 0), (5, -5), (1, 4)):
        battle = staged("AB", B=SAME_TICK)
        rolls = {"attack": 1, "clash": 2, "damage": damage}
        play(battle, "attack", "B", kind="decisive", react="clash", rolls=rolls)
        assert of(battle, "A")["initiative"] == initiative


def test_the_clash_bonus_comes_after_halving_and_never_to_an_item():
    rolls = {"attack": 5, "clash": 3, "damage": 5}
    battle = staged("AB", B=SAME_TICK)
    play(battle, "trip", "B", react="clash", rolls=rolls)
    assert of(battle, "B")["initiative"] == 10 - (2 + 3)
    battle = staged("AB", B=SAME_TICK)
    assert play(battle, "sunder", "B", react="clash", rolls=rolls)["damage"].pool.dice.total == 14
    assert of(battle, "B")["durability"]["sword"] == 5


def test_hardness_stops_the_wound_of_a_clash_too():
    battle = staged("AB", B=SAME_TICK | {"hardness": 10})
    play(battle, "attack", "B", kind="decisive", react="clash", rolls={"attack": 5, "clash": 3})
    assert (of(battle, "B")["wounds"], of(battle, "B")["status"]) == (0, ["outclashed"])


def test_a_charge_runs_before_the_clash_and_is_reckless_even_if_cancelled():
    battle = staged("A.....B", B=SAME_TICK)
    play(battle, "charge", "B", react="clash", rolls={"attack": 2, "clash": 2})
    assert (picture(battle), of(battle, "A")["status"]) == (".....AB", ["reckless"])


def test_a_refused_reaction_takes_back_the_run_of_a_charge():
    battle = staged("A.....B")
    assert refusal(battle, "charge", "B", react="clash") == "no_reaction"
    assert picture(battle) == "A.....B"


def test_a_charge_needs_an_open_lane_and_the_metres_for_it():
    assert refusal(staged("A....CB"), "charge", "B") == "blocked"
    assert refusal(staged("A:::..B"), "charge", "B") == "too_far"
    assert (
        refusal(staged("A.....B", B={"terrain": "*", "statuses": ("hidden",)}), "charge", "B")
        == "no_sight"
    )


def test_standing_up_against_a_hold_leaves_no_hold():
    battle = staged("AB", B={"statuses": ("prone",)})
    assert "attack" in play(battle, "hold", "B", react="stand", rolls=HIT)
    assert (of(battle, "A")["status"], of(battle, "B")["status"]) == ([], ["steady"])


def test_a_mob_is_kept_only_by_beating_its_defence():
    for successes, status in ((6, ["held"]), (5, ["steady"])):
        battle = staged("AB", B={"mob": True})
        play(battle, "hold", "B", rolls=HIT)
        roll = play(battle, "end", rolls={"resist": successes})["resist"]
        assert (roll.pool.dice.total, roll.bar.against.total) == (7, 5)
        assert (of(battle, "B")["status"], refusal(battle, "escape")) == (status, "no_action")


def test_a_hold_brings_low_flyers_down_but_not_over_a_chasm():
    battle = staged("AB", A=FLYING, B=FLYING | {"terrain": "^"})
    play(battle, "hold", "B", rolls=HIT)
    assert [of(battle, each)["height"] for each in "AB"] == ["ground", "ground"]
    assert of(battle, "B")["wounds"] == 1
    assert refusal(staged("AB", B=FLYING | {"terrain": "_"}), "hold", "B") == "wrong_target"


def test_a_restrained_victim_is_dragged_into_the_square_last_left():
    battle = staged("BA.^.C.")
    play(battle, "grapple", "B", rolls=SEIZE)
    play(battle, "restrain")
    assert refusal(battle, "dash", to=[6, 0]) == "blocked"
    play(battle, "dash", to=[4, 0])
    assert (picture(battle), of(battle, "B")["wounds"]) == ("...BAC.", 1)
    assert of(battle, "A")["control"] == 1


def test_control_drops_once_for_a_shove_that_also_burns():
    battle = staged("DA^# ..B.", B={"initiative": 1})
    play(battle, "grapple", "B", rolls=SEIZE)
    play(battle, "savage", rolls={"damage": 0})
    play(battle, "end")
    play(battle, "shove", "A", rolls=HIT)
    assert (of(battle, "A")["wounds"], of(battle, "A")["control"]) == (1, 2)


def test_a_grapple_ends_when_the_two_are_parted_or_the_grappler_crashes():
    for do, damage in (("shove", 0), ("attack", 8)):
        battle = staged("DA.... .B....", B={"initiative": 1})
        play(battle, "grapple", "B", rolls=SEIZE)
        play(battle, "restrain")
        play(battle, "end")
        play(battle, do, "A", rolls={"attack": 9, "damage": damage})
        assert (of(battle, "A")["control"], of(battle, "B")["status"]) == (None, [])


def test_a_grappler_that_guards_must_release():
    battle = staged("AB", B={"initiative": 1})
    play(battle, "grapple", "B", rolls=SEIZE)
    play(battle, "savage", rolls={"damage": 0})
    turns(battle, 2)
    play(battle, "guard")
    assert (refusal(battle, "savage"), refusal(battle, "end")) == ("no_action", "must_choose")
    play(battle, "release")
    assert refusal(battle, "end") is None


def test_a_flurry_allows_two_different_main_actions():
    battle = staged("AB", A={"statuses": ("prone",)})
    play(battle, "flurry")
    play(battle, "stand")
    assert play(battle, "attack", "B")["attack"].pool.dice.total == 7
    assert refusal(battle, "sprint") == "no_action"


def test_over_a_chasm_the_mount_lands_even_if_its_rider_is_lost():
    battle = staged("AB_. ___D", B={"mount": "griffin", "height": "low", "terrain": "_"})
    play(battle, "unhorse", "B", rolls={"attack": 9, "damage": 8})
    assert (of(battle, "B")["at"], ground(battle)) == (None, [("griffin", (3, 0))])


def test_a_clipped_flyer_lands_on_the_nearest_free_square():
    battle = staged("_._ AB. _._", B=FLYING | {"terrain": "_"})
    play(battle, "clip", "B", item="sword", rolls=HIT)
    assert (picture(battle), ground(battle)) == ("_B_ A_. _._", [])


def test_with_nowhere_to_land_a_clipped_flyer_is_out():
    battle = staged("AB", B=FLYING | {"terrain": "_"})
    play(battle, "clip", "B", rolls=HIT)
    assert state_report(battle)["winner"] == "red"


def test_a_weapon_disarmed_into_water_is_lost():
    battle = staged("AB .~")
    play(battle, "disarm", "B", toward="s", rolls=HIT)
    assert (of(battle, "B")["weapon"], ground(battle)) == ("unarmed", [])


def test_broken_armour_gives_no_soak_but_still_hinders():
    battle = staged("AB", B={"armour": "mail", "specialties": {"dodge": "unarmoured"}, "dodge": 4})
    play(battle, "sunder", "B", item="mail", rolls={"attack": 9, "damage": 20})
    sheet = battle.sheet("B")
    assert (sheet.stance.soak.total, sheet.move.total, sheet.stance.evasion.total) == (3, 13, 3)


def test_a_broken_weapon_can_be_neither_wielded_nor_thrown():
    battle = staged("AB")
    play(battle, "sunder", "B", rolls={"attack": 9, "damage": 20})
    play(battle, "end")
    assert refusal(battle, "equip", item="sword") == "wrong_weapon"
    assert refusal(battle, "throw", "A", item="sword") == "wrong_weapon"


def test_a_thrown_staff_uses_dexterity_and_strength():
    rolls = play(staged("A.B", A={"weapon": "staff", "intellect": 9}), "throw", "B", rolls=HIT)
    assert (rolls["attack"].pool.dice.total, rolls["damage"].pool.dice.total) == (6, 8)


def test_crossing_open_ground_reveals_and_the_better_line_does_not():
    hidden = {"terrain": "*", "statuses": ("hidden",)}
    battle = staged("A:..B .**..", A=hidden)
    play(battle, "dash", to=[2, 1])
    assert of(battle, "A")["status"] == ["hidden"]
    battle = staged("A.*.B", A=hidden)
    play(battle, "dash", to=[2, 0])
    assert of(battle, "A")["status"] == []


def test_a_dash_may_follow_the_cheapest_path_by_a_switch():
    assert refusal(staged("A#.B ...."), "dash", to=[2, 0]) == "blocked"
    battle = staged("A#.B ....", rules={"movement": {"dash": "path"}})
    play(battle, "dash", to=[2, 0])
    assert of(battle, "A")["moved"] == 6


def test_switches_for_trip_prone_and_the_cooldown():
    rules = {"trip": {"damage": "none"}, "prone": {"covers": "attacks"}}
    battle = staged("AB", rules=rules | {"steady": {"after_standing": False}})
    assert "damage" not in play(battle, "trip", "B", rolls=HIT)
    play(battle, "end")
    assert play(battle, "feint", "A", rolls={"feint": 0})["feint"].pool.dice.total == 5
    rolls = play(battle, "attack", "A", rolls={"attack": 6})
    assert (rolls["attack"].pool.dice.total, rolls["damage"].pool.dice.total) == (6, 7)
    while battle.state().order.round == 1 or battle.state().order.active != "B":
        play(battle, "end")
    play(battle, "stand")
    assert "steady" not in of(battle, "B")["status"]
