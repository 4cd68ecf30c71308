"""What this command line adds to click: a variable for each setting, and errors with no secret."""

import re
from collections.abc import Callable, Collection
from itertools import pairwise

import click

_KEEP_THEIR_SHORT_FORMS = ("--port", "--redis-url", "--workers")
"""One letter names each of these in release 0.1, whatever flags have come since."""


class Command(click.Command):
    allow_extra_args = True

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        # click would take the next flag for a missing value, as in `--data-dir $UNSET --port=80`.
        take_values = [p.opts[0] for p in self.params if isinstance(p, click.Option) and p.metavar]
        for word, following in pairwise([*args, "--help"]):
            if word in take_values and following.partition("=")[0] in _flags(ctx):
                ctx.fail(f"Option {word!r} requires an argument.")
        if extra := super().parse_args(ctx, args):
            # click would name them all, and what follows a mistyped flag may be a secret.
            ctx.fail(f"Unknown argument {extra[0]!r}.")
        return []


def _flags(context: click.Context) -> list[str]:
    return [flag for param in context.command.get_params(context) for flag in param.opts]


def _unabbreviated(name: str) -> str:
    """A flag may be cut short, as long as no other begins the same way."""
    matches = [flag for flag in _flags(click.get_current_context()) if flag.startswith(f"--{name}")]
    if f"--{name}" not in matches:
        matches = [flag for flag in matches if flag in _KEEP_THEIR_SHORT_FORMS] or matches
    return matches[0].removeprefix("--") if len(matches) == 1 else name


PARSING = {"help_option_names": ["-h", "--help"], "token_normalize_func": _unabbreviated}


def setting(
    name: str,
    metavar: str,
    read: Callable[[str], object],
    default: object,
    help: str,
    secret: bool = False,
) -> click.Option:
    """`--some-name`, which falls back on `RAINBOW_SOME_NAME` and then on its default.

    `read` raises ValueError, saying what the flag takes.
    """
    flag, variable = f"--{name}", "RAINBOW_" + name.upper().replace("-", "_")

    def value(context: click.Context, option: click.Parameter, text: str | None) -> object:
        typed = context.get_parameter_source(option.name) is click.ParameterSource.COMMANDLINE
        try:
            if text and text.strip():
                return read(text.strip())
            if typed:
                raise ValueError("a value, or leave the flag out")
        except ValueError as error:
            given = "is not usable" if secret else f"cannot be {text!r}"
            source = flag if typed else variable
            raise click.ClickException(f"{source} {given}: give {error}.") from None
        # Compose files and service units often pass an unset variable as a blank one.
        return default

    help += f" ({variable}; default {default})" if default else f" ({variable})"
    return click.Option([flag], metavar=metavar, help=help, envvar=variable, callback=value)


def whole_number(most: int | None = None, least: int = 0) -> Callable[[str], int]:
    def read(text: str) -> int:
        if re.fullmatch(r"[0-9]{1,18}", text):
            number = int(text)
            if number >= least and (most is None or number <= most):
                return number
        span = f", {least} or more" if most is None else f" from {least} to {most}"
        raise ValueError(f"a whole number{span}")

    return read


def one_of(choices: Collection[str]) -> Callable[[str], str]:
    def read(text: str) -> str:
        if (choice := text.strip().lower()) in choices:
            return choice
        raise ValueError(f"one of {', '.join(choices)}")

    return read
