from tests.panel.timed import TimedPerson


class Unhurried(TimedPerson):
    """Waits after each pressed key, so that under `shortcuts=pause` a number acts. Typing is fluent."""

    def press(self, *keys, gap=1):
        for key in keys:
            super().press(key, gap=gap)
        return self.wait(1)
