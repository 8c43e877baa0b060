"""Which PDFs a batch holds, and a name of its own for the output of each."""

import os
import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import takewhile
from pathlib import Path, PurePath
from typing import NamedTuple

from pdflayout.errors import InputError


class PlannedFile(NamedTuple):
    source: Path
    name: Path  # of the output, within the output folder
    renamed: bool = False  # because another input wanted the same name
    error: InputError | None = None  # for a folder that gave no files


def plan(
    inputs: Iterable[str | os.PathLike[str]],
    suffix: str,
    taken: Iterable[Path] = (),
    ignore_case: bool = False,
) -> list[PlannedFile]:
    """An entry for each distinct input file, with none of the names that are `taken`.

    Names depend on the set of inputs, and not on their order.
    """
    found: dict[bytes, PlannedFile] = {}
    for entry in _find_all(inputs, suffix):
        place = _identity(entry.source)
        # A file that is given by itself and within a folder takes its place in the tree.
        found[place] = max(found.get(place, entry), entry, key=lambda entry: len(entry.name.parts))
    return _separate(list(found.values()), partial(_clashes, taken=list(taken), ignore_case=ignore_case))


def _identity(source: Path) -> bytes:
    """Equal for two spellings of one path. A link is an input of its own, and has its place in the tree."""
    return os.fsencode(f"{os.path.abspath(source)}\0{os.path.realpath(source)}")


def _find_all(inputs: Iterable[str | os.PathLike[str]], suffix: str) -> Iterator[PlannedFile]:
    for given in map(Path, inputs):
        if given.name.startswith("._") and given.with_name(given.name[2:]).is_file():
            continue  # as `find` lists it
        if not os.path.isdir(given):
            yield PlannedFile(given, _output_name(Path(given.name or "_"), suffix))
            continue
        found = list(_search(given))
        for path, error in found or [(given, InputError("this folder holds no PDF files"))]:
            yield PlannedFile(
                path, Path() if error else _output_name(path.relative_to(given), suffix), error=error
            )


def _search(root: Path) -> Iterator[tuple[Path, InputError | None]]:
    """Links to folders are followed, except back into a folder that is being searched."""
    pending: list[tuple[Path, frozenset[str]]] = [(root, frozenset())]
    while pending:
        folder, above = pending.pop()
        real = os.path.realpath(folder)
        if real in above:
            continue
        try:
            paths = sorted(folder.iterdir())
        except OSError as error:
            yield folder, InputError(f"this folder cannot be read: {(error.strerror or str(error)).lower()}")
            continue
        pending.extend((path, above | {real}) for path in reversed(paths) if os.path.isdir(path))
        for path in paths:
            # A broken link is reported as missing. A named pipe would wait for ever.
            # macOS keeps a file's attributes in ._name beside it, on disks that have no room for them.
            is_named_so = path.name.lower().endswith(".pdf") and not path.name.startswith("._")
            if is_named_so and (os.path.isfile(path) or not os.path.exists(path)):
                yield path, None


def _output_name(path: Path, suffix: str) -> Path:
    return path.with_name((path.stem if path.suffix.lower() == ".pdf" else path.name) + suffix)


def _separate(
    entries: list[PlannedFile], find_clashes: Callable[[list[PlannedFile]], list[list[int]]]
) -> list[PlannedFile]:
    """Rename every party to a clash, so that a later run with `resume` cannot take one's file for another's.

    They first get the folders that tell them apart, and if that is not enough, a digest of their paths.
    """
    for clash in find_clashes(entries):
        folders = [Path(os.path.abspath(entries[index].source)).parent for index in clash]
        for index, folder in zip(clash, telling_parts(folders), strict=True):
            name = folder / entries[index].name.name
            entries[index] = entries[index]._replace(name=name, renamed=True)
    while clashes := find_clashes(entries):
        import hashlib

        for index in (index for clash in clashes for index in clash):
            source, name = entries[index][:2]
            name = name.with_stem(f"{name.stem}-{hashlib.sha256(_identity(source)).hexdigest()[:8]}")
            entries[index] = entries[index]._replace(name=name, renamed=True)
    return entries


def telling_parts(folders: Sequence[PurePath]) -> list[Path]:
    """What is left of each absolute path after the start that all share. A drive becomes a folder's name."""
    shared = len(
        list(takewhile(lambda names: len(set(names)) == 1, zip(*(f.parts for f in folders), strict=False)))
    )
    parts = [(re.sub(r"[\\/:?]+", "_", folder.anchor).strip("_"), *folder.parts[1:]) for folder in folders]
    return [Path(*names[shared:]) for names in parts]


def _clashes(entries: list[PlannedFile], taken: list[Path], ignore_case: bool) -> list[list[int]]:
    """The entries that want one name, or one that is taken or needed for a folder."""

    def key(name: Path) -> str:
        composed = unicodedata.normalize("NFC", str(name))  # some file systems see no difference
        return composed.casefold() if ignore_case else composed

    wanted = defaultdict(list)
    for index, entry in enumerate(entries):
        if not entry.error:
            wanted[key(entry.name)].append(index)
    folders = {folder for entry in entries for folder in entry.name.parents}
    reserved = set(map(key, (*folders, *taken)))
    return [indices for name, indices in wanted.items() if len(indices) > 1 or name in reserved]
