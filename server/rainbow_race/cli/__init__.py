"""The `rainbow-race` command. Each of its commands is a module here."""

import re
import sys
from collections.abc import Sequence

import click

from rainbow_race.errors import StartupError

from . import backup, bot, player, serve, solve, verify, webhook_secret
from .flags import PARSING


@click.group(
    commands=[module.command for module in (serve, solve, verify, bot, player, webhook_secret)]
    + [backup.backup, backup.restore],
    context_settings=PARSING,
)
@click.version_option(package_name="rainbow-race", message="%(version)s")
def commands() -> None:
    """Head-to-head solitaire, on your own server."""


def main(argv: Sequence[str] | None = None) -> int:
    """Returns 1 if a command cannot start, and 2 on a bad flag or environment value."""
    words = list(sys.argv[1:] if argv is None else argv)
    try:
        with commands.make_context("rainbow-race", words) as context:
            return int(commands.invoke(context) or 0)
    except click.exceptions.Exit as answered:  # --help or --version
        sys.exit(answered.exit_code)
    except click.exceptions.NoArgsIsHelpError as error:
        error.show()
        return 2
    except (click.ClickException, StartupError) as error:
        print(f"rainbow-race: {_one_line(error)}", file=sys.stderr)
        return 1 if isinstance(error, StartupError) else 2
    except KeyboardInterrupt:
        return 130


def _one_line(error: click.ClickException | StartupError) -> str:
    if isinstance(error, StartupError):
        return str(error)
    line = error.format_message()
    if isinstance(error, click.UsageError) and error.ctx:
        line = f"{line.rstrip('.')}: see `{error.ctx.command_path} --help`."
    # A Redis URL may turn up in any argument, by mistake.
    return re.sub(r"(?<=://).*(?=@)|(?<=password=)[^&\s]+", "***", line)
