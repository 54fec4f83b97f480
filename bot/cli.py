"""The icm-bot command. Slow imports wait inside the commands that need them."""

import json
import sys
import time
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, BinaryIO

import click

from bot import calculations
from bot.calculations.icm import IcmCalculation
from bot.errors import SetupError, StartupError
from bot.options import NIGHT_OPTIONS, PAYOUTS_OPTIONS, Command, flags_of
from bot.render import refusal
from bot.render.calculate import payouts
from bot.render.league import night
from bot.render.markup import to_terminal
from icm_core.errors import IcmError, InputError, blame
from icm_core.league.house import House
from icm_core.league.nights import Night
from icm_core.league.points import DEFAULT, PRESETS
from icm_core.league.seasons import score
from icm_core.reading import nights
from icm_core.reading.fields.points import EXAMPLE, read_scheme
from icm_core.reading.formats import MAX_FILE_BYTES, check_file_size, with_file, with_paste
from icm_core.reading.options import Help, Options, PayoutsOptions
from icm_core.reading.prize_plan import read_prize_plan
from icm_core.reading.request import Request

_REFUSED = 2  # Also tells a service manager that restarting will not help.
_FAILED = 1

_FILE = click.Path(dir_okay=False, path_type=Path)
_config_option = click.option(
    "--config", "path", type=_FILE, help="Settings file; config.toml by default."
)


class _Group(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except IcmError as error:
            click.echo(to_terminal(refusal.render(error)), err=True)
            ctx.exit(_REFUSED if isinstance(error, InputError) else _FAILED)
        except StartupError as error:
            click.echo(error, err=True)
            ctx.exit(_REFUSED if isinstance(error, SetupError) else _FAILED)


@click.group(cls=_Group)
@click.version_option(package_name="icm-deal-bot", prog_name="icm-bot")
@_config_option
@click.pass_context
def main(context: click.Context, path: Path | None) -> None:
    """Price, negotiate and settle poker tournament deals."""
    context.default_map = {name: {"path": path} for name in ("serve", "check", "backup", "copy")}


@main.command()
@_config_option
@click.option(
    "--pause-on-failure",
    "pause",
    type=click.IntRange(0, 3600),
    default=0,
    help="Seconds to wait before exiting with a failure, to slow a loop of restarts.",
)
@click.pass_context
def serve(context: click.Context, path: Path | None, pause: int) -> None:
    """Run the bot until it is stopped."""
    from bot.runtime import service

    try:
        with suppress(KeyboardInterrupt):
            service.run(service.serve, path)
    except Exception:
        context.find_root().call_on_close(lambda: time.sleep(pause))  # After the cause is shown.
        raise


@main.command()
@_config_option
def check(path: Path | None) -> None:
    """Verify the settings, database, token and installation, and print the invite link."""
    from bot.runtime import service

    service.run(lambda config: service.check(config, click.echo), path)


@main.command()
@_config_option
@click.argument("target", type=_FILE)
def backup(path: Path | None, target: Path) -> None:
    """Copy the SQLite database to TARGET. The bot can keep running."""
    from bot.runtime import service

    service.run(lambda config: service.backup(config, target, click.echo), path)


@main.command()
@_config_option
@click.argument("source", type=_FILE)
def copy(path: Path | None, source: Path) -> None:
    """Copy the SQLite file SOURCE to the empty PostgreSQL database in database_url."""
    from bot.runtime import service

    service.run(lambda config: service.copy(config, source, click.echo), path)


@main.command()
@click.option(
    "--port", type=click.IntRange(1, 65535), help="The loopback port; any free one by default."
)
def demo(port: int | None) -> None:
    """Try the real bot in a simulated Discord in your browser. No token is needed."""
    try:
        from bot.runtime.demo import run
    except ModuleNotFoundError:
        raise SetupError(
            'The demo needs its extra: run pip install ".[demo]" in the project.'
        ) from None
    run(port, click.echo)


def _calculator(command: Command, summary: str) -> click.Command:
    def run(
        as_json: bool,
        chart: Path | None,
        csv: Path | None = None,
        file: BinaryIO | None = None,
        **flags: str | None,
    ) -> None:
        typed = {name: text for name, text in flags.items() if text}
        request = with_paste(Request(Options().with_text(typed)))
        if file:
            request = with_file(request, file.read(MAX_FILE_BYTES + 1))
        answer = calculations.read(command, request)
        reply = answer.reply() if chart or not as_json else None
        if as_json:
            click.echo(json.dumps(answer.json(), indent=2))
        elif reply:
            hint = "\n--csv FILE writes the CSV." if reply.files and not csv else ""
            click.echo((to_terminal(reply) + hint).encode(sys.stdout.encoding, "replace"))
        if csv and isinstance(answer, IcmCalculation):
            _write(csv, answer.csv())
        if chart and reply and reply.chart:
            from bot.render.pictures.drawing import png

            _write(chart, png(reply.chart))

    params: list[click.Parameter] = [
        _flag(name, option) for name, option in flags_of(command).items() if name != "private"
    ]
    params.append(click.Option(["--json", "as_json"], is_flag=True, help="Print JSON."))
    params.append(click.Option(["--chart"], type=_FILE, help="Write the chart to this PNG file."))
    if command is Command.ICM:
        params.append(
            click.Option(["--csv"], type=_FILE, help="Write every player to this CSV file.")
        )
    return click.Command(command.value, callback=run, params=params, help=summary)


def _payouts() -> click.Command:
    def run(as_json: bool, **flags: str | None) -> None:
        options = PayoutsOptions.model_validate({name: text or "" for name, text in flags.items()})
        reading = read_prize_plan(options, House())
        if as_json:
            click.echo(json.dumps(payouts.json(reading), indent=2))
        else:
            reply = payouts.render(reading, most_rows=None)
            click.echo(to_terminal(reply).encode(sys.stdout.encoding, "replace"))

    params: list[click.Parameter] = [
        _flag(name, option) for name, option in PAYOUTS_OPTIONS.items() if name != "private"
    ]
    params.append(click.Option(["--json", "as_json"], is_flag=True, help="Print JSON."))
    summary = "Suggest the payouts from the entries and the buy-in."
    return click.Command("payouts", callback=run, params=params, help=summary)


def _night() -> click.Command:
    def run(as_json: bool, points: str | None, file: BinaryIO | None, **flags: str | None) -> None:
        typed = nights.NightOptions.model_validate({k: text or "" for k, text in flags.items()})
        if file:
            check_file_size(len(data := file.read(MAX_FILE_BYTES + 1)))
            typed = nights.with_file(typed, data)
        house = House()
        read = Night((nights.read_night(typed, house, {}, 0, datetime.now(UTC)),))
        with blame("points", points or ""):
            scored, faults = score(read_scheme(points) if points else DEFAULT, read.finishes(""))
            for fault in faults.values():
                raise InputError(f"This night has no points, since {fault}.")
        if as_json:
            click.echo(json.dumps(night.json(read, house, scored), indent=2))
        else:
            reply = night.scored(read, house, scored)
            click.echo(to_terminal(reply).encode(sys.stdout.encoding, "replace"))

    scoring = Help(f"A table, a formula, or one of: {', '.join(PRESETS)}", EXAMPLE)
    params: list[click.Parameter] = [
        _flag(name, option) for name, option in (NIGHT_OPTIONS | {"points": scoring}).items()
    ]
    params.append(click.Option(["--json", "as_json"], is_flag=True, help="Print JSON."))
    summary = "Show how a night's result is read and scored. Nothing is stored."
    return click.Command("night", callback=run, params=params, help=summary)


def _flag(name: str, option: Help) -> click.Option:
    if option.choices:
        hint = f"One of: {', '.join(option.choices)}."
    else:
        hint = f"Such as: {option.example or '- for standard input'}"
    return click.Option(
        sorted({f"--{name.replace('_', '-')}", f"--{name}"}),
        type=click.File("rb") if option.kind == "file" else str,
        help=f"{option.text}. {hint}",
    )


def _write(path: Path, data: bytes) -> None:
    try:
        path.write_bytes(data)
    except OSError as error:
        raise click.FileError(str(path), error.strerror) from None


main.add_command(_payouts())
main.add_command(_night())
main.add_command(_calculator(Command.ICM, "Price a table: ICM, the chops and what the lead earns."))
main.add_command(_calculator(Command.BUBBLE, "Show bubble factors, for one all-in or for all."))
main.add_command(_calculator(Command.FAIR, "Say whether an offer is fair, and what to ask for."))
main.add_command(_calculator(Command.SHOVE, "Show all-in or fold ranges, under ICM and in chips."))
