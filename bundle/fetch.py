"""The locked packages, from their registries. Each is downloaded once, and checked against its hash at every use."""

import base64
import hashlib
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import urllib.request
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
LOCK = ROOT / "bundle" / "lock.json"
CACHE = Path(os.environ.get("C8SITE_DOWNLOADS") or ROOT / ".downloads")
# These have no wheel for the browser, and run without their optional extension, which is left out.
EXTENSION_OPTIONAL = ("markupsafe", "pyyaml")
_LINUX = ("manylinux2014_x86_64", "manylinux_2_28_x86_64")


class Unavailable(Exception):
    """A package that can't be had as it was locked."""


def read_lock() -> dict[str, Any]:
    lock: dict[str, Any] = json.loads(LOCK.read_bytes())
    return lock


def integrity(data: bytes) -> str:
    """As npm writes a hash."""
    return f"sha512-{base64.b64encode(hashlib.sha512(data).digest()).decode()}"


def npm_registry() -> str:
    """The one that npm itself would ask: the environment's, the project's, the user's, or the machine's."""
    environment = {name.lower(): value for name, value in os.environ.items()}
    if address := environment.get("npm_config_registry"):
        return address.rstrip("/")
    files = [ROOT / ".npmrc", environment.get("npm_config_userconfig", Path.home() / ".npmrc")]
    files += [environment.get("npm_config_globalconfig", "/usr/local/etc/npmrc"), "/usr/etc/npmrc", "/etc/npmrc"]
    for file in map(Path, files):
        if file.is_file() and (found := re.findall(r"""^\s*registry\s*=\s*["']?([^\s"']+)""", file.read_text(), re.M)):
            return os.path.expandvars(str(found[-1])).rstrip("/")
    if npm := shutil.which("npm"):
        asked = subprocess.run([npm, "config", "get", "registry"], capture_output=True, text=True)
        if address := asked.stdout.strip():
            return address.rstrip("/")
    raise Unavailable("Pyodide comes from an npm registry. Set NPM_CONFIG_REGISTRY to its address, or install npm.")


def download_tarball(name: str, version: str) -> bytes:
    address = f"{npm_registry()}/{name}/-/{name.rpartition('/')[2]}-{version}.tgz"
    try:
        with urllib.request.urlopen(address, timeout=180) as answer:
            return bytes(answer.read())
    except OSError as error:
        raise Unavailable(f"{name} {version} can't be fetched from the npm registry: {error}") from None


def download_wheel(name: str, requirement: str, lock: dict[str, Any]) -> tuple[str, bytes]:
    """Through pip, so that its index and certificates are used."""
    platforms = _LINUX if name in EXTENSION_OPTIONAL else (lock["platform"],)
    with tempfile.TemporaryDirectory() as folder:
        wanted, out = Path(folder, "wanted.txt"), Path(folder, "wheels")
        wanted.write_text(requirement)
        command = [sys.executable, "-m", "pip", "download", "--no-deps", "--only-binary=:all:", f"--dest={out}"]
        command += [f"--python-version={lock['python']}", *(f"--platform={platform}" for platform in platforms)]
        done = subprocess.run([*command, "-r", str(wanted)], capture_output=True, text=True, errors="replace")
        if done.returncode:
            raise Unavailable(f"pip has no wheel of {name} for the browser:\n{done.stderr}")
        (file,) = out.iterdir()
        return file.name, file.read_bytes()


def tarball(name: str, lock: dict[str, Any]) -> Path:
    entry = lock["npm"][name]
    path = tarball_path(name, entry["version"])
    if not path.is_file() or integrity(path.read_bytes()) != entry["integrity"]:
        data = download_tarball(name, entry["version"])
        if integrity(data) != entry["integrity"]:
            raise Unavailable(f"{name} {entry['version']} does not have the hash that {LOCK.name} gives it.")
        keep(path, data)
    return path


def tarball_path(name: str, version: str) -> Path:
    return CACHE / f"{name.strip('@').replace('/', '-')}-{version}.tgz"


def wheel(name: str, lock: dict[str, Any]) -> Path:
    entry = lock["wheels"][name]
    path: Path = CACHE / entry["file"]
    if not path.is_file() or hashlib.sha256(path.read_bytes()).hexdigest() != entry["sha256"]:
        keep(path, download_wheel(name, f"{name}=={entry['version']} --hash=sha256:{entry['sha256']}", lock)[1])
    return path


def keep(path: Path, data: bytes) -> None:
    """Whole or not at all, since tests that run side by side share the cache."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f"{path.name}.{os.getpid()}")
    draft.write_bytes(data)
    draft.replace(path)
