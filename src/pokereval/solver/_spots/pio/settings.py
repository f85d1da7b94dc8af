"""The text of a tree file: its `#Key#value` settings, and the solver commands that may follow."""

import re
from fractions import Fraction

from pokereval._checks.errors import PokerError, errors_of, quoted
from pokereval.solver._tree.sizes import read_list

LONGEST_FILE = 5 * 10**6

_SETTING = re.compile(r"#\s*([\w.]{1,80})\s*#(.*)")
_FIRST_KEY = re.compile(r"^\s*#\s*(TreeBuilding|Type|Range0)\s*#", re.MULTILINE | re.IGNORECASE)
_NUMBER = re.compile(r"[0-9]{1,16}(\.[0-9]{0,20})?|\.[0-9]{1,20}")


def is_pio(text: str) -> bool:
    """To TOML, its settings are comments."""
    return _FIRST_KEY.search(text) is not None


class Settings:
    """Remembers what was read, so that the rest can be refused. An absent setting is off."""

    def __init__(self, text: str) -> None:
        if len(text) > LONGEST_FILE:
            raise PokerError(f"a tree file may have at most {LONGEST_FILE:,} characters")
        if not is_pio(text):
            raise PokerError(
                "this is not a PioSOLVER tree file, which has lines such as #Range0#AA"
            )
        self.commands: list[list[str]] = []
        self._values: dict[str, tuple[str, str]] = {}  # by the key in lower case
        self._read: set[str] = set()
        for line in map(str.strip, text.rstrip("\x1a").splitlines()):
            if found := _SETTING.fullmatch(line):
                key, value = found[1], found[2].strip()
                if self._values.setdefault(key.lower(), (key, value))[1] != value:
                    raise PokerError(f"{key} is given twice")
            elif line.startswith("#"):
                raise PokerError(f"{quoted(line)} is not a setting such as #Pot#60")
            elif line:
                self.commands.append(line.split())

    def text(self, key: str) -> str:
        self._read.add(key.lower())
        return self._values.get(key.lower(), (key, ""))[1]

    def lines(self, key: str) -> list[str]:
        """A setting is one line, so it spells out its own line ends."""
        return [line.strip() for line in re.split(r"(?:\\r)?\\n", self.text(key)) if line.strip()]

    def is_on(self, key: str) -> bool:
        if (text := self.text(key).lower()) not in ("", "true", "false"):
            raise PokerError(f"{key} must be True or False, not {quoted(self.text(key))}")
        return text == "true"

    def number(self, key: str) -> Fraction | None:
        return read_number(key, text) if (text := self.text(key)) else None

    def sizes(self, key: str, name: str) -> list[str]:
        """As `Spot` spells them. There a bare number is no percentage."""
        words = re.findall(r"all[\s_-]*in|[^\s,;%]+(?:\s*[xc]\b)?", self.text(key).lower())
        spelt = [
            f"{word}%" if _NUMBER.fullmatch(word) else "all-in" if word == "ai" else word
            for word in words
        ]
        with errors_of(key):
            return [size.text for size in read_list(name, spelt)]

    def pass_over(self, *keys: str) -> None:
        """These mean nothing while another setting is off."""
        self._read.update(key.lower() for key in keys)

    def refuse(self, key: str, advice: str) -> PokerError:
        return PokerError(f"{key} = {quoted(self.text(key))} cannot be honoured{advice}")

    def check_all_were_read(self) -> None:
        for name, (key, value) in self._values.items():
            if name not in self._read and value.lower() not in ("", "false", "0"):
                raise self.refuse(key, ", since its meaning is not known")


def read_number(name: str, text: str) -> Fraction:
    if not _NUMBER.fullmatch(text):
        raise PokerError(f"{name} must be a number such as 60 or 0.05, not {quoted(text)}")
    return Fraction(text)
