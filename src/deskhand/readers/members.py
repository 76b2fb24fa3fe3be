"""Reads a file together with the files inside it, such as a zip archive's members or a mail's attachments.

All the nested files share one limit on their number and their unzipped size.
"""

import io
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import assert_never
from zipfile import BadZipFile, ZipFile

from deskhand.core.errors import InputError, TooLarge
from deskhand.core.file_names import unused_name
from deskhand.readers import ocr
from deskhand.readers.blocks import ELSEWHERE, Block, Caveat, Heading, Paragraph, Place, Row
from deskhand.readers.formats import SUFFIXES, is_picture, reader_of, suffix_of
from deskhand.readers.front_matter import with_stated_validity
from deskhand.readers.office.archive import MAX_UNZIPPED
from deskhand.readers.overstruck import without_overstruck

MAX_MEMBERS = 1000
MAX_DEPTH = 3


@dataclass(frozen=True)
class Member:
    name: str
    content: bytes


@dataclass(frozen=True)
class _Unpacked:
    name: str
    parts: list["Block | Member | _Unpacked"]


@dataclass
class _Budget:
    members: int = 0
    unzipped: int = 0

    def add_member(self) -> None:
        self.members += 1
        if self.members > MAX_MEMBERS:
            raise TooLarge(f"The file holds over {MAX_MEMBERS:,} files, counting nested ones. Split it.")

    def add_unzipped(self, content: bytes) -> None:
        """Count the unzipped size of a zip archive or an Office file.

        The declared sizes are used, so nothing is unzipped to learn them.
        """
        with suppress(BadZipFile):
            self.unzipped += sum(member.file_size for member in ZipFile(io.BytesIO(content)).infolist())
        if self.unzipped > MAX_UNZIPPED:
            raise TooLarge(f"The file unzips to over {MAX_UNZIPPED // 10**6} MB, counting nested files. Split it.")


def file_blocks(name: str, content: bytes) -> Iterator[Block]:
    """Yield the blocks of a file of any format.

    Nested containers are all unpacked before any member is read, so that a file over the limits is refused quickly.
    """
    reader = reader_of(name, content)
    try:
        if hasattr(reader, "parts"):
            budget = _Budget()
            budget.add_unzipped(content)
            yield from without_overstruck(_container(_unpack(name, content, budget, 1)))
        else:
            yield from with_stated_validity(without_overstruck(reader.blocks(content)))
    except RecursionError as error:
        raise InputError("The file is nested too deeply. Flatten it.") from error


def _unpack(name: str, content: bytes, budget: _Budget, depth: int) -> _Unpacked:
    if depth > MAX_DEPTH:
        raise TooLarge(f"Archives and mails are nested over {MAX_DEPTH} deep, at {name}. Unpack the file first.")
    unpacked, names = _Unpacked(name, []), list[str]()
    for part in reader_of(name, content).parts(content):
        if isinstance(part, Member):
            budget.add_member()
            names.append(unused_name(part.name, names))
            part = _opened(Member(names[-1], part.content), budget, depth)
        unpacked.parts.append(part)
    return unpacked


def _opened(member: Member, budget: _Budget, depth: int) -> Member | _Unpacked | Caveat:
    if suffix_of(member.name) not in SUFFIXES:
        return Caveat(f"{member.name} was left out: its type is not supported.")
    if is_picture(member.name) and not ocr.installed():
        return Caveat(f"{member.name} was left out: pictures are read by OCR, which is an extra.", (ELSEWHERE,))
    budget.add_unzipped(member.content)
    try:
        is_container = hasattr(reader_of(member.name, member.content), "parts")
        return _unpack(member.name, member.content, budget, depth + 1) if is_container else member
    except (TooLarge, MemoryError):
        raise
    except Exception as error:
        return _failure(member.name, error)


def _container(unpacked: _Unpacked) -> Iterator[Block]:
    title = ""
    for part in unpacked.parts:
        if isinstance(part, Member | _Unpacked):
            yield from _member(part, title)
        else:
            title = title or (part.text if isinstance(part, Heading) and part.level == 0 else "")
            yield part


def _member(member: Member | _Unpacked, outer_title: str) -> Iterator[Block]:
    """Yield a member's blocks, with its name added to each place, title and caveat.

    Places have no page number, because the member's pages are not pages of the outer file.
    """
    name = member.name
    yield Place(name)
    titled = False
    try:
        for block in file_blocks(name, member.content) if isinstance(member, Member) else _container(member):
            match block:
                case Caveat():
                    yield Caveat(f"{name}: {block.text}", block.pictures)
                case Place():
                    yield Place(f"{name}, {block.name}" if block.name else name)
                case Heading(level=0):
                    titled = True
                    yield Heading(f"{name}: {block.text}" if block.text else name, 0)
                case Heading() | Paragraph() | Row():
                    if not titled:
                        titled = True
                        yield Heading(f"{outer_title}: {name}" if outer_title else name, 0)
                    yield block
                case _:
                    assert_never(block)
    except MemoryError:  # Lack of memory is not this member's fault, so the whole file is tried again.
        raise
    except Exception as error:  # One bad member must not stop the others from being read.
        yield _failure(name, error)


def _failure(name: str, error: Exception) -> Caveat:
    cause = str(error) if isinstance(error, InputError) else f"The reader failed ({type(error).__name__})."
    return Caveat(f"{name} could not be read. {cause}")
