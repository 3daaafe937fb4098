"""Playing a company's run through the real screens."""

from game.ai.players import plan, rng_seed_for


def begin(game, seed=1, company="rose", difficulty="easy"):
    game.click("company")
    game.click(f"company.{company}")
    game.choose("difficulty", difficulty)
    game.fill("seed", str(seed))
    game.click("begin")
    return game.screen.store


def to_battle(game, contract=0):
    game.click("contracts")
    game.click(f"take.{contract}")
    game.click("fight")
    return wait_for_turn(game, game.screen)


def wait_for_turn(game, battle):
    game.wait_until(lambda: battle.picker.accepts_input or game.screen is not battle)
    return battle


def fight(game, decisions=999):
    """The computer's `normal` makes the player's choices, and accepts any offer to yield."""
    battle = game.screen
    for _ in range(decisions):
        wait_for_turn(game, battle)
        if game.has("yield.yes"):
            game.click("yield.yes")
        elif game.screen is battle:
            state = battle.match.state
            battle.controller.play(plan("normal", state, rng_seed_for(state)))
            game.wait(1000, frame_ms=1000)
        else:
            return


def retreat(game):
    game.click("menu")
    game.click("retreat")
    game.click("confirm.yes")
    game.wait_until(lambda: game.screen_name == "ReportScreen")


def spend(game):
    """It learns what is due, and takes whatever tending, cure and recruit it can afford."""
    for prefix in ("learn.", "hire.", "tend.", "cure."):
        while ids := [
            e for e in game.ids() if e.startswith(prefix) and not game.widget(e).disabled
        ]:
            game.click(ids[0])
            if game.has("offer.0"):
                game.click("offer.0")
