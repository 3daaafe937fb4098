"""Keeps a line plain text in a chat or a forum, which would read marks in it."""

import re

from game.text.say import sanitised

_MARKUP = re.compile(
    r"""
      [\\*_~`|<>\[\]]
    | &(?=\#?\w+;)          # an HTML entity
    | :(?=[\w+-]+:)         # an emoji's name
    | ^[#+=-]               # a heading or a list
    """,
    re.VERBOSE,
)
_LIST_NUMBER = re.compile(r"^\d+(?=[.)](?: |$))")
_LINK_OR_MENTION = re.compile(
    r"""
      @(?=\S)
    | \#(?=[^\W\d])                                      # a channel or a hashtag
    | :(?=//)
    | (?<=\w)\.(?=[a-z]{2}|[A-Z]{2})                     # "a.com", but not "St.John"
    | (?<!\S)/(?=[A-Za-z])                               # a bot's command
    """,
    re.VERBOSE,
)


def escaped(line: str) -> str:
    """Our own sentences have none of these marks, so only users' words are ever changed.

    Markdown takes a backslash. Mentions and links ignore one, and are cut by a space of no width.
    """
    line = _LINK_OR_MENTION.sub("\\g<0>\N{ZERO WIDTH SPACE}", sanitised(line).strip())
    return _LIST_NUMBER.sub(r"\g<0>\\", _MARKUP.sub(r"\\\g<0>", line))
