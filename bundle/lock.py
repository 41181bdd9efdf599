"""Writes lock.json anew from pyproject.toml. A version that is locked already stays, while it is still allowed."""

import hashlib
import io
import json
import tarfile
import tomllib
import zipfile
from email import message_from_bytes
from typing import Any

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from bundle import fetch

# Only the installed program imports the first four. rustworkx needs numpy only for arrays, which c8site never asks for.
LEFT_OUT = ("pyperclip", "waitress", "keyring", "truststore", "numpy")


def needed(requirements: list[str], python: str) -> list[Requirement]:
    browser = {"python_version": python, "python_full_version": f"{python}.0", "os_name": "posix", "extra": ""}
    browser |= {"sys_platform": "emscripten", "platform_system": "Emscripten", "platform_machine": "wasm32"}
    applying = (each for each in map(Requirement, requirements) if not each.marker or each.marker.evaluate(browser))
    return [each for each in applying if canonicalize_name(each.name) not in LEFT_OUT]


def own_requirements() -> list[str]:
    return list(tomllib.loads((fetch.ROOT / "pyproject.toml").read_text("utf-8"))["project"]["dependencies"])


def relock() -> None:
    lock = fetch.read_lock()
    for name, entry in lock["npm"].items():
        if "integrity" not in entry:
            data = fetch.download_tarball(name, entry["version"])
            entry["integrity"] = fetch.integrity(data)
            fetch.keep(fetch.tarball_path(name, entry["version"]), data)
    with tarfile.open(fetch.tarball("pyodide", lock)) as archive:
        info = json.load(archive.extractfile("package/pyodide-lock.json") or io.BytesIO())["info"]
    target = {"python": info["python"].rpartition(".")[0], "platform": f"pyemscripten_{info['abi_version']}_wasm32"}
    old = lock["wheels"] if target.items() <= lock.items() else {}
    lock |= target
    lock["wheels"] = dict(sorted(_resolve(lock, old).items()))
    fetch.LOCK.write_bytes(f"{json.dumps(lock, indent=2)}\n".encode())


def _resolve(lock: dict[str, Any], old: dict[str, Any]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    wanted = needed(own_requirements(), lock["python"])
    for requirement in wanted:
        name = canonicalize_name(requirement.name)
        if name not in found:
            entry = old.get(name)
            if entry and entry["version"] in requirement.specifier:
                file, data = entry["file"], fetch.wheel(name, lock).read_bytes()
            else:
                file, data = fetch.download_wheel(name, f"{name}{requirement.specifier}", lock)
            fetch.keep(fetch.CACHE / file, data)
            found[name] = {"version": file.split("-")[1], "file": file, "sha256": hashlib.sha256(data).hexdigest()}
            wanted += needed(_requirements_of(data), lock["python"])
        if found[name]["version"] not in requirement.specifier:
            raise fetch.Unavailable(
                f"{name} {found[name]['version']} is not {requirement}. Limit it in pyproject.toml."
            )
    return found


def _requirements_of(wheel: bytes) -> list[str]:
    with zipfile.ZipFile(io.BytesIO(wheel)) as archive:
        name = next(name for name in archive.namelist() if name.endswith(".dist-info/METADATA"))
        return message_from_bytes(archive.read(name)).get_all("Requires-Dist", [])
