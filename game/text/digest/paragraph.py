"""Joins the log's short sentences into prose."""

import re
from dataclasses import dataclass

from game.text.say import _, as_subject, joined


@dataclass
class Sentence:
    """`subject` is how each of its `clauses` begins, if they can share that.

    With a `link` it goes on from the sentence before, after a semicolon, and that word stands
    for its subject.
    """

    fighter: str | None
    subject: str
    clauses: list[str]
    outcome: str = ""
    link: str | None = None

    @property
    def is_open(self) -> bool:
        """Whether another clause could follow, and still be read as its subject's."""
        last = self.clauses[-1].removeprefix(self.subject)
        return bool(self.subject) and not (self.outcome or re.search("[:.] |!", last))

    def __str__(self) -> str:
        phrases = [clause.removeprefix(self.subject) for clause in self.clauses]
        text = (self.subject if self.link is None else self.link) + joined(phrases)
        if self.outcome:
            return f"{text}: {self.outcome}."
        return text + ("" if text.endswith(("!", ".")) else ".")


class Paragraph:
    """Makes "Ada moves 4 m" and "Ada guards" into "Ada moves 4 m and guards."."""

    def __init__(self) -> None:
        self.sentences: list[Sentence] = []

    def add(
        self, text: str, fighter: str | None = None, name: str = "", acts: bool = False
    ) -> Sentence:
        """`fighter` is the id of the one whom it is about, and `name` what it is called.

        One who `acts` again after a roll is not named again.
        """
        subject = f"{as_subject(name)} "
        if not (fighter and text.startswith(subject)):
            subject = ""
        last = self.sentences[-1] if self.sentences else None
        link = None
        if last and subject and (last.fighter, last.subject) == (fighter, subject):
            if last.is_open:
                last.clauses.append(text)
                return last
            link = f"{_('then')} " if acts and last.outcome else None
        self.sentences.append(Sentence(fighter, subject, [text], link=link))
        return self.sentences[-1]

    def __str__(self) -> str:
        text = ""
        for each in self.sentences:
            text = f"{text} {each}" if each.link is None else f"{text.removesuffix('.')}; {each}"
        return text.lstrip()
