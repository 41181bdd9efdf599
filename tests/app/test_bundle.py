import hashlib
import http.server
import json
import threading
from pathlib import Path

import pytest

from bundle import build, fetch
from bundle.lock import needed, own_requirements
from tests.helpers import c8, tree, write


def test_the_lock_has_every_dependency():
    lock = fetch.read_lock()
    for requirement in needed(own_requirements(), lock["python"]):
        entry = lock["wheels"].get(requirement.name.lower())
        assert entry and entry["version"] in requirement.specifier, f"{requirement}: run python dev.py lock"


def test_the_page_lists_each_file_with_its_hash_and_a_build_leaves_it_alone():
    write("events/e.yaml", "players: [Ada, Ben]")
    c8("build")
    build.write_app(files := build.app_files(), Path("site/app"))
    c8("build")
    assert tree("site/app") == files
    listing = json.loads(files.pop(build.LISTING))
    assert {name: entry["sha256"] for name, entry in listing["files"].items()} == {
        name: hashlib.sha256(data).hexdigest() for name, data in files.items()
    }
    assert listing["policy"].endswith("; connect-src 'self' https://api.github.com")


def test_a_package_is_fetched_once_and_refused_with_another_hash(folder, monkeypatch):
    monkeypatch.setattr(fetch, "CACHE", folder / "cache")
    served = write("@scope/thing/-/thing-1.0.tgz", b"right")
    lock = {"npm": {"@scope/thing": {"version": "1.0", "integrity": fetch.integrity(b"right")}}}
    with http.server.HTTPServer(("127.0.0.1", 0), http.server.SimpleHTTPRequestHandler) as registry:
        threading.Thread(target=registry.serve_forever, daemon=True).start()
        monkeypatch.setattr(fetch, "npm_registry", lambda: f"http://127.0.0.1:{registry.server_port}")
        kept = fetch.tarball("@scope/thing", lock)
        served.write_bytes(b"changed")
        assert fetch.tarball("@scope/thing", lock).read_bytes() == b"right"
        kept.write_bytes(b"damaged")
        with pytest.raises(fetch.Unavailable, match="does not have the hash"):
            fetch.tarball("@scope/thing", lock)
        registry.shutdown()


def test_the_registry_is_the_one_that_npm_is_set_to(monkeypatch):
    for name in ("npm_config_registry", "NPM_CONFIG_REGISTRY", "NPM_CONFIG_USERCONFIG"):
        monkeypatch.delenv(name, raising=False)
    settings = write(
        "npmrc", "; registry=https://old.example\n@a:registry=https://a.example\nregistry = https://b.example/npm/"
    )
    monkeypatch.setenv("npm_config_userconfig", str(settings))
    assert fetch.npm_registry() == "https://b.example/npm"
    monkeypatch.setenv("NPM_CONFIG_REGISTRY", "https://c.example")
    assert fetch.npm_registry() == "https://c.example"


def test_with_no_registry_it_says_what_to_set(monkeypatch):
    monkeypatch.setattr("os.environ", {"PATH": ""})
    monkeypatch.setattr(Path, "is_file", lambda path: False)
    with pytest.raises(fetch.Unavailable, match="Set NPM_CONFIG_REGISTRY"):
        fetch.npm_registry()
