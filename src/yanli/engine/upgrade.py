"""The part of a journal's migration that needs the reader."""

from yanli.desk import Desk


def finish(desk: Desk) -> None:
    pass
