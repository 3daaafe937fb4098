import pygame
import pytest

from game.battle.actions.attack import PlainAttack
from game.battle.actions.dash import Dash
from game.battle.actions.end import End
from game.battle.actions.feint import Feint
from game.battle.actions.shove import Shove
from game.ui.board.animation import choreography
from game.ui.board.animation.choreography import Choreographer
from game.ui.board.animation.playback import Playback
from game.ui.board.drawing.camera import Camera
from tests.staging import staged

HIT = PlainAttack(target="B", rolls={"attack": 9, "damage": 3})
CRASH = PlainAttack(target="B", rolls={"attack": 9, "damage": 9})
KILL = PlainAttack(target="B", kind="decisive", rolls={"attack": 9, "damage": 10})
OVERREACH = PlainAttack(target="B", kind="decisive", rolls={"attack": 0})
SAME_TICK = {"B": {"initiative": 10}}


def clash(attack, answer, damage=2):
    rolls = {"attack": attack, "clash": answer, "damage": damage}
    return PlainAttack(target="B", react="clash", rolls=rolls)


def playing(battle, *commands, animation="normal"):
    playback = Playback(battle.state(), Camera((9, 1)))
    playback.animation = animation
    for command in commands:
        playback.play(battle.play_in_beats(command), battle.state())
    return playback


def frames_of(playback):
    """Whether each frame of 16 ms is of a close-up, until all is played."""
    frames = []
    while playback.busy:
        playback.update(16 * len(frames))
        frames.append(playback.in_close_up)
    return frames


@pytest.fixture
def moments(monkeypatch):
    seen, close_up = [], choreography.close_up
    monkeypatch.setattr(choreography, "close_up", lambda m, *a: seen.append(m) or close_up(m, *a))
    return seen


def test_a_turn_with_a_dash_a_feint_and_a_hit_takes_a_second_and_a_half_at_most():
    battle = staged("A...B", B={"initiative": 8})
    dash = Dash.along(battle.reachable_paths("A")[3, 0])
    frames = frames_of(playing(battle, *dash, Feint(target="B"), HIT, End()))
    assert 800 < 16 * len(frames) <= 1500 and not any(frames)


def test_a_feint_and_its_attack_share_the_tray_with_no_pause_between():
    battle, choreographer = staged("AB"), Choreographer()

    def steps(command):
        before = battle.state()
        cues = choreographer.cues(battle.play_in_beats(command), before, motion=True)
        return [step for cue in cues for step in cue.animations]

    assert sum(step.ms for step in steps(Feint(target="B"))) <= 150
    tray = [step.rolls for step in steps(HIT) if step.rolls][-1]
    assert [roll.pool.name for roll in tray] == ["feint", "resist", "attack", "damage"]


@pytest.mark.parametrize(
    ("changes", "command", "expected"),
    [
        ({}, HIT, []),
        ({}, CRASH, [(False, "A", "B", "crash")]),
        ({}, KILL, [(False, "A", "B", "out")]),
        (
            {"A": {"initiative": 2}, "B": {"initiative": 1}},
            OVERREACH,
            [(False, None, "A", "crash")],
        ),
        (SAME_TICK, clash(6, 4), [(True, "A", "B", None)]),
        (SAME_TICK, clash(4, 4), [(True, None, None, None)]),
        (SAME_TICK, clash(2, 7, damage=12), [(True, "B", "A", "crash")]),
    ],
)
def test_a_clash_a_crash_and_a_last_blow_get_one_close_up(moments, changes, command, expected):
    playing(staged("AB", **changes), command)
    assert [(each.clash, each.striker, each.victim, each.ending) for each in moments] == expected


def test_a_clash_shows_both_pools_with_each_fighter_on_its_own_side(moments):
    playing(staged("BA", **SAME_TICK), clash(6, 4))
    assert [(each.id, each.clash_roll.successes) for each in moments[0].cast] == [
        ("B", 4),
        ("A", 6),
    ]


def test_a_last_blow_tells_all_its_wounds_and_not_only_those_that_were_needed(moments):
    playing(staged("AB"), KILL)
    victim = moments[0].cast[1]
    assert (victim.wounds, victim.health[1]) == (10, 0) and victim.health[0] < 10


def test_close_ups_are_shorter_when_fast_or_hurried_and_absent_when_off():
    def length(animation, hurrying=False):
        playback = playing(staged("AB"), CRASH, animation=animation)
        playback.hurrying = hurrying
        return sum(frames_of(playback))

    assert length("normal") > length("fast") > length("normal", True) > length("off") == 0


def pictures_of_close_up(game, battle, command):
    playback, pictures = game.board.playback, set()
    playback.play(battle.play_in_beats(command), battle.state())
    while playback.busy:
        game.wait(90)
        if playback.in_close_up:
            middle = game.window.surface.subsurface(game.board.camera.rect.scale_by(0.4))
            pictures.add(pygame.image.tobytes(middle, "RGB"))
    return pictures


@pytest.mark.parametrize(("animation", "moves"), [("normal", True), ("reduced", False)])
@pytest.mark.parametrize("gear", [{"mount": "horse"}, {"weapon": "bow"}])
def test_a_reduced_close_up_is_one_still_picture(table, animation, moves, gear):
    battle = staged("AB", A=gear, **SAME_TICK)
    game = table(battle.state(), size=(480, 300))
    game.board.playback.animation = animation
    count = len(pictures_of_close_up(game, battle, clash(9, 2, damage=12)))
    assert count > 10 if moves else count == 1


@pytest.mark.parametrize("skip", [lambda game: game.click((300, 300)), lambda g: g.key("enter")])
def test_a_click_or_a_key_skips_a_close_up_to_its_outcome(table, skip):
    battle = staged("AB")
    game = table(battle.state())
    playback = game.board.playback
    playback.play(battle.play_in_beats(KILL), battle.state())
    game.wait_until(lambda: playback.in_close_up, frame_ms=30)
    skip(game)
    assert not playback.in_close_up and game.screen.clicked == []
    game.wait(50)
    assert playback.state["B"].position is None and playback.fallen == {"B": (1, 0)}


@pytest.mark.parametrize("command", [CRASH, KILL])
def test_the_board_does_not_repeat_what_a_close_up_has_shown(command):
    battle = staged("AB.D")
    before = battle.state()
    cues = Choreographer().cues(battle.play_in_beats(command), before, motion=True)
    steps = [step for cue in cues for step in cue.animations]
    last = max(index for index, step in enumerate(steps) if step.close_up)
    assert not any(step.ms or step.texts for step in steps[last + 1 :])
    for name in "AB":
        shown, final = steps[last].foretells[name], battle.state()[name]
        assert (shown.initiative.score, shown.position) == (final.initiative.score, final.position)


@pytest.mark.parametrize("animation", ["normal", "off"])
def test_the_fallen_lie_where_they_fell_and_the_window_comes_to_rest(table, animation):
    battle = staged("AB.D")
    game = table(battle.state())
    playback = game.board.playback

    def square():
        game.window.repaint()
        game.step()
        return pygame.image.tobytes(
            game.window.surface.subsurface(game.board.camera.rect_of((1, 0))), "RGB"
        )

    playback.animation = animation
    playback.play(battle.play_in_beats(KILL), battle.state())
    game.wait(5000)
    assert game.step() is None and playback.fallen == {"B": (1, 0)}
    with_body = square()
    playback.fallen.clear()
    assert square() != with_body


def test_whoever_falls_into_a_chasm_leaves_no_body():
    battle = staged("AB_ ..D", B={"initiative": -1})
    playback = playing(battle, Shove(target="B", rolls={"attack": 9, "damage": 2}))
    assert battle.state()["B"].position is None and playback.fallen == {}


def test_the_result_waits_for_the_close_up_of_the_last_blow():
    playback = playing(staged("AB"), KILL)
    for frame in range(200):
        playback.update(16 * frame)
        assert not (playback.in_close_up and playback.state.result)
    assert playback.state.result
