"""Finding out, on a thread of `asyncio.to_thread`, that the event loop which started it has ended."""

import threading


def is_holding_up_its_loop() -> bool:
    """Whether `asyncio.run` has finished or died, and is waiting only for this thread's executor."""
    # asyncio tells the thread nothing. It waits on a thread of its own, whose target is a method of the loop.
    for thread in threading.enumerate():
        target = getattr(thread, "_target", None)
        if getattr(target, "__name__", None) == "_do_shutdown":
            executor = getattr(getattr(target, "__self__", None), "_default_executor", None)
            if threading.current_thread() in getattr(executor, "_threads", ()):
                return True
    return False
