import pygame
import pytest
from msgspec.structs import replace

from game.battle.actions.attack import PlainAttack
from game.battle.actions.feint import Feint
from game.files.scenario.reader import find_scenario
from game.model.terrain import Terrain
from game.play.match.match import Match, MatchInfo
from game.ui.board import BoardView
from game.ui.board.animation.playback import Playback
from game.ui.board.drawing.appearance import side_numbers
from game.ui.board.drawing.badges import initiative_badge, lay_out_badges
from game.ui.board.drawing.camera import Camera
from game.ui.board.drawing.sprites import chips_of
from game.ui.kit import Screen
from tests.staging import staged


class Onlooker(Screen):
    def __init__(self, state, info):
        self.board = BoardView(state, info)

    def view(self):
        return self.board.widget()


def squares_seen(drive, state, info, *squares):
    screen = Onlooker(state, info)
    surface = drive(screen).window.surface
    areas = (surface.subsurface(screen.board.camera.rect_of(square)) for square in squares)
    return [pygame.image.tobytes(area, "RGB") for area in areas]


def test_a_map_keeps_its_picture_except_where_it_would_lie(drive, tmp_path):
    match = Match.of(find_scenario("bridge"), {}, seed=1)
    state, info = replace(match.state, fighters=(), order=type(match.state.order)()), match.info
    deck, changed = (state.grid.width // 2, state.grid.height // 2), (0, state.grid.height // 2)
    walled = replace(state, grid=state.grid.painted([changed], Terrain.WALL))
    drawn = squares_seen(drive, state, info, deck, changed)
    patched = squares_seen(drive, walled, info, deck, changed)
    assert drawn[0] == patched[0] and drawn[1] != patched[1]
    gone = replace(info, map_path=tmp_path / "gone.tmx")
    painted = squares_seen(drive, state, MatchInfo("", setting=info.setting), deck)
    assert squares_seen(drive, state, gone, deck) == painted != drawn[:1]


def test_sides_named_for_colours_wear_them():
    assert side_numbers(("blue", "wolves", "red")) == {"blue": 1, "red": 0, "wolves": 2}


def test_zooming_keeps_the_square_under_the_pointer():
    camera = Camera((100, 100))
    camera.set_viewport(pygame.Rect(0, 0, 900, 600))
    square, size = camera.square_at((200, 130)), camera.size
    camera.zoom(3, (200, 130))
    assert camera.size > size and camera.square_at((200, 130)) == square


@pytest.mark.parametrize(("animation", "moves"), [("normal", True), ("reduced", False)])
def test_playback_shows_initiative_change_hands_in_order_and_reduced_has_no_motion(
    animation, moves
):
    battle = staged("AB")
    playback, scores = Playback(battle.state(), Camera((2, 1))), {}
    playback.animation = animation
    beats = battle.play_in_beats(PlainAttack(target="B", rolls={"attack": 9, "damage": 5}))
    playback.play(beats, battle.state())
    posed = False
    for now in range(0, 10_000, 20):
        playback.update(now)
        scores[tuple(each.initiative.score for each in playback.state.fighters)] = None
        posed = posed or bool(playback.poses()) or playback.shake() != (0, 0)
    assert list(scores) == [(10, 8), (10, 3), (16, 3)]
    assert (playback.state, posed) == (battle.state(), moves)


@pytest.mark.parametrize(("size", "pixels"), [(30, 14), (44, 16), (64, 19), (128, 38)])
@pytest.mark.parametrize("score", [7, 23, -12])
def test_badges_keep_to_their_own_square(drive, size, pixels, score):
    drive(Onlooker(staged("AB").state(), MatchInfo("")))
    square, chips = pygame.Rect(100, 100, size, size), [("shield", "2", (9, 9, 9))] * 4
    placed = lay_out_badges(square, pixels, initiative_badge(score, pixels), (2, 9), chips)
    assert len(placed) == 6 and all(square.contains(rect) for _image, rect in placed)


def test_bookkeeping_has_an_icon_only_if_it_changes_defence():
    battle = staged("AB")
    battle.play(Feint(target="B"))
    battle.play(PlainAttack(target="B"))
    state = battle.state()
    assert [each.kind for each in state["A"].statuses.all] == ["predictable"]
    assert chips_of(state, state["A"]) == ()
    assert [icon for icon, *_ in chips_of(state, state["B"])] == ["shield-half-full"]
