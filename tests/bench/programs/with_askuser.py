from question import call

import askuser

tool = askuser.Tool()


def prepare(arguments=None):
    """There is no prompt to build ahead: `handle` reads the call and lays it out."""
    return lambda: tool.handle(arguments or call())


if __name__ == "__main__":
    prepare()()
