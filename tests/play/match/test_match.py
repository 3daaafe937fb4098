from game.battle.actions.attack import PlainAttack
from game.battle.actions.concede import Concede
from game.battle.actions.dash import Dash
from game.battle.actions.end import End
from game.battle.actions.hold import Hold
from game.battle.actions.release import Release
from game.files.scenario.reader import find_scenario
from game.play.match.match import Match, Seat
from tests.play.matches import HOTSEAT, played, staged_match


def test_a_dash_is_undone_exactly_and_join_battle_never():
    match = staged_match("A...B")
    before = match.state
    assert not match.can_undo
    match.play(Dash(to=(2, 0)))
    assert match.can_undo
    match.undo()
    assert (match.state, match.battle.state(), match.can_undo) == (before, before, False)


def test_dice_end_undo_even_when_forced():
    for rolls in ({}, {"attack": 0}):
        match = staged_match("A.B")
        match.play(Dash(to=(1, 0)))
        match.play(PlainAttack(target="B", rolls=rolls))
        assert not match.can_undo


def test_undo_never_crosses_the_end_of_a_turn_though_the_same_fighter_goes_next():
    match = staged_match("AB")
    match.play(End())
    assert not match.can_undo
    match.play(PlainAttack(target="A", rolls={"attack": 9, "damage": 5}))
    match.play(End())
    assert match.state.order.active == match.history[-1].before.order.active == "B"
    assert not match.can_undo


def test_nobody_undoes_what_another_player_did():
    match = staged_match("AB")
    match.play(Hold(target="B", rolls={"attack": 9}))
    match.play(End())
    match.play(Release(by="A"))
    assert not match.can_undo
    computers = staged_match("A..B", seats={"red": Seat("plain"), "blue": Seat()})
    computers.play(Dash(to=(1, 0)))
    assert not computers.can_undo
    three = staged_match("A.B.C", C={"side": "green"})
    three.play(Concede(side="green"))
    assert not three.can_undo


def test_the_dashes_of_one_click_are_undone_as_one():
    match = staged_match("A...B .....")
    match.play(Dash(to=(1, 0)))
    between = match.state
    match.play_together([Dash(to=(1, 1)), Dash(to=(2, 1))])
    match.undo()
    assert (match.state, match.can_undo) == (between, True)


def test_one_click_is_undone_only_as_far_as_its_dice():
    match = staged_match("..AB")
    match.play_together([PlainAttack(target="B"), Dash(to=(0, 0))])
    match.undo()
    assert (match.history[-1].command, match.can_undo) == (PlainAttack(target="B"), False)


def test_a_path_of_dashes_stops_when_its_fighter_goes_out():
    match = staged_match("A^..B C....", A={"health": ()}, rules={"board": {"fire": 30}})
    match.play_together([Dash(to=(1, 0)), Dash(to=(3, 0))])
    assert (match.state["A"].position, match.state["B"].position.square) == (None, (4, 0))


def test_a_path_of_dashes_stops_at_a_dash_that_is_no_longer_legal():
    match = staged_match("A..#B")
    beats = match.play_together([Dash(to=(1, 0)), Dash(to=(3, 0))])
    assert (beats, match.state["A"].position.square) == (match.history[-1].beats, (1, 0))


def test_a_restart_has_new_dice_unless_its_seed_was_given():
    given = played("duel", plies=6)
    assert given.restarted().state == given.state_at(1)
    drawn = Match.of(find_scenario("duel"), HOTSEAT)
    assert drawn.restarted().state.seed.value != drawn.state.seed.value
    assert given.rematch().state.seed.value != given.state.seed.value


def test_the_score_follows_the_players_when_they_swap_sides():
    match = staged_match("A.B")
    match.play(Concede(side="blue"))
    second = match.rematch(swap=True)
    assert second.seats == {"red": Seat(name="Bo"), "blue": Seat(name="Ada", wins=1)}
    assert (len(second.history), second.state.result) == (1, None)
    second.play(Concede(side="red"))
    assert second.rematch().seats["blue"] == Seat(name="Ada", wins=2)
    assert second.restarted().seats == second.seats


def test_a_draw_counts_for_everyone():
    match = staged_match("A.B", rules={"battle": {"rounds": 1}})
    match.play(End())
    match.play(End())
    assert [(seat.wins, seat.draws) for seat in match.scored_seats().values()] == [(0, 1), (0, 1)]


def test_a_branch_leaves_the_original_alone():
    match = played("duel")
    length = len(match.history)
    branch = match.branched(4, HOTSEAT)
    branch.play(match.history[4].command)
    assert (branch.state, len(match.history)) == (match.state_at(5), length)
