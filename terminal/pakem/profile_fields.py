"""A profile's TOML as a flat set of text fields, with errors that name the field."""

import difflib
import re
from collections.abc import Callable, Collection
from datetime import date
from pathlib import Path
from typing import TypeVar

import tomli

from pakem.errors import InputError
from pakem.storage import decode_text, read_bytes

MAX_PROFILE_BYTES = 65_536
MAX_FIELD_CHARACTERS = 1024

T = TypeVar("T")


class Fields:
    def __init__(self, path: Path, known: Collection[str], version: int) -> None:
        self._path = path
        self._values: dict[str, str] = {}
        document = {_key(name): value for name, value in _load(path).items()}
        if str(document.pop("version", version)).strip() != str(version):
            raise self.error("version", f"This terminal reads version {version}. Update it.")
        for table, content in document.items():
            if not isinstance(content, dict):
                raise self._unknown(table, known)
            for key, value in content.items():
                name = f"{table}.{_key(key)}"
                if name not in known:
                    raise self._unknown(name, known)
                if name in self._values:
                    raise self.error(name, "It is given twice.")
                self._values[name] = self._as_text(name, value)

    def has(self, name: str) -> bool:
        return bool(self._values.get(name))

    def get(self, name: str, convert: Callable[[str], T], default: str | None = None) -> T:
        text = self._values.get(name) or default
        if text is None:
            raise self.error(name, "It is missing or empty.")
        try:
            return convert(text)
        except InputError as error:
            raise self.error(name, str(error)) from None

    def error(self, name: str, problem: str) -> InputError:
        return InputError(f"{self._path}, {name}: {problem}")

    def _unknown(self, name: str, known: Collection[str]) -> InputError:
        moved = [each for each in known if each.partition(".")[2] == name.rpartition(".")[2]]
        close = moved or difflib.get_close_matches(name[:64], known, n=1)
        if not close:
            return self.error(name, "There is no such field.")
        table, _, key = close[0].partition(".")
        return self.error(name, f"There is no such field. Did you mean {key} under [{table}]?")

    def _as_text(self, name: str, value: object) -> str:
        if isinstance(value, bool) or not isinstance(value, str | int | date):
            raise self.error(name, "It must be text in quotes.")
        text = str(value).strip()
        if len(text) > MAX_FIELD_CHARACTERS:
            raise self.error(name, f"It is over {MAX_FIELD_CHARACTERS:,} characters.")
        if re.search(r"[\x00-\x1f]", text):
            raise self.error(name, "It has a control character. Put a \\ in 'single quotes'.")
        return text


def _key(name: str) -> str:
    return re.sub(r"[\s-]+", "_", name.strip().lower())


def _load(path: Path) -> dict[str, object]:
    text = decode_text(read_bytes(path, MAX_PROFILE_BYTES), str(path))
    try:
        return tomli.loads(text)
    except tomli.TOMLDecodeError as error:
        # The value is not repeated, since it may be a password.
        key, equals, value = text.split("\n")[error.lineno - 1].partition("=")
        place = f"line {error.lineno}" + (f", {key.strip()[:40]}" if equals else "")
        advice = ""
        if "\\" in value:
            advice = " Put a \\ in 'single quotes'."
        elif equals and not value.strip().startswith(('"', "'")):
            advice = ' Put the value in straight "quotes".'
        raise InputError(f"{path}, {place}: {error.msg}.{advice}") from None
    except (RecursionError, ValueError):
        raise InputError(f"{path} is nested too deeply, or has an endless number.") from None
