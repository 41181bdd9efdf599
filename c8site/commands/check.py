"""The command check, which looks for problems and writes nothing."""

from pathlib import Path

import click

from c8site.club.copies import find_copies, identity_of
from c8site.club.folder import enclosing_root, find_root, warn_of_look_alike_files
from c8site.commands import choose, console
from c8site.editing.lost_results import lost_problems
from c8site.load import Loaded, load
from c8site.names import INVISIBLE
from c8site.problems import Problems, Refused
from c8site.storage import display_path
from c8site.validate.pairing import check_proposal
from c8site.wording import counted, listed, quoted


@click.command()
@click.argument("files", type=console.FILE, nargs=-1)
@click.option("--strict", is_flag=True, help="Fail on warnings too.")
def check(files: tuple[Path, ...], strict: bool) -> None:
    """Look for problems, and write nothing. With no FILES, in the whole site.

    \b
    Examples:
      c8site check
      c8site check events/friday.xlsx --strict
    """
    problems = Problems()
    if files:
        events = [_load(path) for path in files]
        problems += [problem for event in events for problem in event.problems]
        named = {loaded.path.resolve(): identity_of(loaded.path, loaded.event) for loaded in events if loaded.event}
        problems += [copy.problem for copy in find_copies(named.values())]
    else:
        events = _check_site(find_root(), problems)
    copies = {problem.place for problem in problems if problem.code == "same-event"}
    problems += [
        problem for problem in warn_of_look_alike_files([event.path for event in events]) if problem.place not in copies
    ]
    for event in events:
        problems += [*_fixed_table_clashes(event), *lost_problems(event)]
    problems = Problems(problem for problem in problems if problem.code != "private-data")
    problems = Problems(problems + _private_data(events, whole_site=not files)).in_order()
    console.report(problems, privacy=True)
    console.print_github_annotations(problems)
    for event in events:
        if own := _left_as_own(event):
            click.secho(INVISIBLE.sub("", f"{display_path(event.path)}: left as your own: {own}."), dim=True)
    errors = sum(problem.severity == "error" for problem in problems)
    found = f"{counted(errors, 'error')}, {counted(len(problems) - errors, 'warning')}" if problems else "no problems"
    click.echo(f"Checked {counted(len(events), 'event')}: {found}.")
    if errors or (strict and problems):
        raise SystemExit(1)
    may_pair = any(e.results and e.results.status != "finished" and not e.results.playing for e in events)
    step = '"c8site pair" for the next round, or ' if may_pair else ""
    console.print_next_step(f'{step}"c8site serve" to see the site.')


def _check_site(root: Path, problems: Problems) -> list[Loaded]:
    from c8site.club.load import load_club

    club = load_club(root)
    problems += club.all_problems
    if (root / "templates").is_dir():  # only rendering shows whether an override works
        from c8site.render.site import Site
        from c8site.render.theme import Theme

        try:
            for _ in Site(club, Theme(root)).pages():
                pass
        except Refused as refusal:
            problems += refusal.problems
    return club.loaded


def _load(path: Path) -> Loaded:
    try:
        return load(choose.file_named(path))
    except Refused as refusal:
        return Loaded(path, refusal.problems)


def _left_as_own(loaded: Loaded) -> str:
    """Lists the sheets, columns and rows of a workbook that were taken for the organizer's own, and not read."""
    source = loaded.source
    settings = source.settings.sheet.name if source and source.settings else None
    found: dict[str, dict[str, None]] = {"sheet": {}, "column": {}, "row": {}}
    for own in source.own if source else ():
        kind = "sheet" if not own.column else "row" if own.sheet == settings else "column"
        found[kind][quoted(own.title or own.sheet)] = None
    return "; ".join(
        f"the {kind}{'s' if len(names) > 1 else ''} {listed(names)}" for kind, names in found.items() if names
    )


def _fixed_table_clashes(loaded: Loaded) -> Problems:
    """Warns of players who would lose their fixed table in the next round. It is paired only if two have one."""
    if not loaded.results or sum(bool(player.table) for player in loaded.results.event.players) < 2:
        return Problems()
    return Problems(problem for problem in check_proposal(loaded.results) if problem.code == "table-clash")


def _private_data(events: list[Loaded], whole_site: bool) -> Problems:
    """Warns of private data only in files that git tracks, in place of the warnings that reading them gave."""
    from c8site.publish.private_data import tracked_private_data

    if whole_site:
        return tracked_private_data(find_root(), events)
    problems = Problems()
    for event in events:
        folder = event.path.absolute().parent
        found = tracked_private_data(enclosing_root(folder) or folder, [event])
        problems += [problem for problem in found if problem.place.file == display_path(event.path)]
    return problems
