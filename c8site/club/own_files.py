"""The club's own pages, pictures and logo, as they may be published."""

from pathlib import Path
from typing import NamedTuple

from c8site.club.folder import files_in
from c8site.club.privacy import Redactor
from c8site.club.settings import PICTURES
from c8site.formats.text import decode
from c8site.names import INVISIBLE
from c8site.problems import Place, Problems, Refused
from c8site.storage import display_path, read_bytes


class PublicFile(NamedTuple):
    path: Path
    cleaned: bytes | None = None  # to publish in place of what the file holds

    def read_bytes(self) -> bytes:
        return self.path.read_bytes() if self.cleaned is None else self.cleaned


class OwnFiles(NamedTuple):
    pages: dict[str, str]  # Markdown, by name
    files: dict[str, PublicFile]  # by their path in the site
    problems: Problems


def read_own_files(root: Path, logo: str, redactor: Redactor) -> OwnFiles:
    own, folder = OwnFiles({}, {}, Problems()), root / "pages"
    wanted = {f"assets/logo{Path(logo).suffix.lower()}": root / logo} if logo else {}
    for path in (path for path in files_in(folder) if path.suffix.lower() in (".md", ".pdf", *PICTURES)):
        name = path.relative_to(folder).as_posix()
        target = path.resolve()
        if not target.is_relative_to(root.resolve() / "pages") or target.suffix.lower() != path.suffix.lower():
            message = "this is a link to a file that is no page or picture in pages/, so it is not published."
            own.problems.warn(Place(display_path(path)), "file-not-read", f"{message} Copy the file here instead.")
        elif redactor.admits(name, path, own.problems):
            wanted[f"pages/{name}"] = path
    for path in files_in(root / "templates" / "assets") if redactor.hidden else ():
        redactor.admits(path.relative_to(root / "templates" / "assets").as_posix(), path, own.problems)
    for address, path in wanted.items():
        try:
            _read(address, path, redactor, own)
        except Refused as refusal:
            own.problems.extend(refusal.problems)
    return own


def _read(address: str, path: Path, redactor: Redactor, own: OwnFiles) -> None:
    place, ending = Place(display_path(path)), path.suffix.lower()
    if ending == ".md":
        text = INVISIBLE.sub("", "\n".join(decode(read_bytes(path), place, own.problems).text.splitlines()))
        redactor.require_decided(text, place, own.problems, by_line=True)
        own.pages[address.removeprefix("pages/").removesuffix(path.suffix)] = redactor.text(text)
    elif ending != ".svg":
        own.files[address] = PublicFile(path)
    else:
        from c8site.club.svg import harmless

        if cleaned := harmless(read_bytes(path), redactor.text):
            own.files[address] = PublicFile(path, cleaned)
        else:
            message = "this is not an SVG picture that can be read, so it is not published. Save it again, or as PNG."
            own.problems.warn(place, "file-not-read", message)
