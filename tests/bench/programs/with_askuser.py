from functools import cache

from question import call

from askuser import Tool

set_up = cache(Tool)


def prepare(arguments=None):
    """There is no prompt to build ahead: `handle` reads the call and lays it out."""
    return lambda: set_up().handle(arguments or call())


if __name__ == "__main__":
    prepare()()
