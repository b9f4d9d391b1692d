from question import OPTIONS, QUESTION
from textual.app import App
from textual.widgets import Label, OptionList


class Prompt(App):
    def compose(self):
        yield Label(QUESTION)
        yield OptionList(*(f"{label}\n{about}" for label, about in OPTIONS.items()))

    def on_option_list_option_selected(self, event):
        self.exit(event.option_index)


def prepare():
    app = Prompt()
    return lambda: app.run(inline=True)


if __name__ == "__main__":
    prepare()()
