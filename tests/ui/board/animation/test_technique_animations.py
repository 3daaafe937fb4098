import pygame
import pytest
from msgspec.structs import replace

from game.battle.actions.attack import PlainAttack
from game.battle.actions.use import Use
from game.board.lines import neighbours
from game.files.scenario.reader import find_scenario
from game.model.terrain import Terrain
from game.play.match.match import Match, Seat
from game.ui.board.animation.choreography import Choreographer
from tests.staging import staged
from tests.ui.techniques import KNOWN

HITS = {"attack": 9, "damage": 1}
USES = {
    "hook": Use(technique="hook", target="D"),
    "blast": Use(technique="blast", to=(2, 1), rolls=HITS),
    "sweep": Use(technique="sweep", rolls=HITS),
    "hop": Use(technique="hop", to=(2, 0)),
    "rescue": Use(technique="rescue", target="C"),
    "rally": Use(technique="rally"),
    "kindle": Use(technique="kindle", to=(2, 0)),
}


def field():
    own = {"A": {"techniques": tuple(USES)}, "B": {"techniques": ("riposte",)}, "C": {"wounds": 1}}
    own["F"] = {"initiative": 3}
    return staged("A..D. .B.F. C....", known=KNOWN, **own)


def steps_of(command):
    battle = field()
    before = battle.state()
    cues = Choreographer().cues(battle.play_in_beats(command), before, motion=True)
    return [step for cue in cues for step in cue.animations]


@pytest.mark.parametrize("technique", USES)
def test_each_is_named_heard_and_over_within_two_seconds(technique):
    steps = steps_of(USES[technique])
    assert steps[0].texts[0].text == technique.capitalize() and steps[0].sound
    assert sum(step.ms for step in steps) < 2000


@pytest.mark.parametrize("technique", USES)
def test_each_is_drawn_to_its_end(table, technique):
    battle = field()
    game = table(battle.state())
    game.board.playback.play(battle.play_in_beats(USES[technique]), battle.state())
    game.wait(2600, frame_ms=60)
    assert game.board.state == battle.state()


def test_a_swap_moves_both_at_once():
    moves = [step.poses(1) for step in steps_of(USES["rescue"])[1:] if step.poses]
    assert [{name: pose.spot for name, pose in each.items()} for each in moves] == [
        {"A": (0, 2), "C": (0, 0)}
    ]


def test_an_area_swings_once_for_all_who_are_in_it():
    sounds = [step.sound for step in steps_of(USES["blast"])]
    assert (sounds.count("shoot"), sounds.count("swing"), sounds.count("hit")) == (1, 0, 3)


def test_an_area_that_crashes_three_has_one_close_up():
    steps = steps_of(replace(USES["blast"], rolls={"attack": 12, "damage": 9}))
    assert [text.fighter for step in steps for text in step.texts if text.text == "Crash!"] == [
        "F",
        "D",
    ]


def test_a_trigger_is_named_over_its_owner():
    steps = steps_of(PlainAttack(target="B", rolls={"attack": 0}))
    assert ("B", "Riposte") in [text[:2] for step in steps for text in step.texts]


@pytest.mark.parametrize("terrain", [Terrain.FIRE, Terrain.WATER, Terrain.BRUSH, Terrain.DIFFICULT])
def test_changed_ground_is_drawn_over_a_map_and_goes_with_the_state(drive_app, terrain):
    scenario = find_scenario("duel")
    match = Match.of(scenario, {side: Seat() for side in scenario.sides}, seed=1)
    game = drive_app(animation="off")
    game.app.routes.show_replay(match)
    board, state = game.screen.board, match.state
    x, y = state.decider.position.square
    square = next(at for at in neighbours((x, y)) if state.grid.at(at) is Terrain.OPEN)

    def pixels(shown):
        board.show(shown)
        game.screen.refresh()
        game.step()
        return pygame.image.tobytes(
            game.window.surface.subsurface(board.camera.rect_of(square)), "RGB"
        )

    before = pixels(state)
    assert pixels(replace(state, grid=state.grid.painted([square], terrain))) != before
    assert pixels(state) == before
