import sys

from bundle import fetch
from bundle.build import app_files, write_app
from c8site.club.folder import MANIFEST


def main(job: str = "build") -> None:
    if job == "lock":
        from bundle.lock import relock

        relock()
        print("Wrote bundle/lock.json.")
        return
    site, files = fetch.ROOT / "site", app_files()
    write_app(files, site / "app")
    (site / MANIFEST).touch()  # without one, `c8site build` would not share the folder
    print(f"Built site/app, {len(files)} files. To try it: python -m http.server --directory site")


try:
    main(*sys.argv[1:])
except fetch.Unavailable as error:
    sys.exit(str(error))
