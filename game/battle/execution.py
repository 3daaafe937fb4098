"""Carrying out a command on an open world, for real or in speculation."""

from game.battle.actions.react import answer_of
from game.battle.commands.command import Command
from game.battle.ecs.requests import CheckVictory, NextTurn
from game.battle.ecs.world import World
from game.model.message import Message, message

_AFTER_EVERY_COMMAND = (CheckVictory(), NextTurn())


def submit(world: World, command: Command) -> None:
    """Run a checked command until it is done, asks for an answer that it lacks, or forks."""
    world.run((*command.requests(world), *_AFTER_EVERY_COMMAND))
    if world.pending and (answer := answer_of(command)):
        submit(world, answer)


def refusal_of(world: World, command: Command) -> Message | None:
    """The command's own refusal, or else that the answer it gives would not be on offer."""
    if refusal := command.refusal(world):
        return refusal
    answer = answer_of(command)
    if answer is None or answer.answer == "none":
        return None
    # What is on offer can depend on what comes first, such as the run of a Charge.
    with world.speculate():
        world.run(command.requests(world))
        offered = world.pending.offers if world.pending else ()
    if answer.answer in offered:
        return None
    return message("no_reaction", reaction=message(f"reaction.{answer.answer}"))
