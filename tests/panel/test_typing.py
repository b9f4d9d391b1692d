import pytest
from hypothesis import given
from hypothesis import strategies as st

from askuser import Attachment
from askuser._panel.events import Attached, Key, Paste, Rewritten
from askuser._panel.update import update
from tests.examples import examples
from tests.person import DATABASE, NAME, TARGETS, Person

FAMILY, FLAG, ACCENTED = "👨‍👩‍👧", "🇳🇴", "e\u0301"
IMAGE = Attachment(token="", kind="image", media_type="image/png", data="aGk=")
FILE = Attachment(token="", kind="file", path="/srv/notes.txt")


def with_cursor(person):
    text, cursor = person.state.draft
    return f"{text[:cursor]}|{text[cursor:]}"


def test_every_printable_key_is_text():
    assert Person(DATABASE).type("1? n/jk").press("enter").sent == [["1? n/jk"]]


def test_typing_on_the_free_text_row_loses_no_letter():
    assert Person(DATABASE).press("down", "down").type("héllo 1").press("enter").sent == [["héllo 1"]]


@pytest.mark.parametrize(
    ("text", "keys", "expected"),
    [
        ("one two", ["left", "left", "right"], "one tw|o"),
        ("one two-three", ["ctrl+left", "alt+b"], "one |two-three"),
        ("one two", ["home", "ctrl+right"], "one| two"),
        ("one two", ["ctrl+a", "alt+f", "alt+f", "alt+f"], "one two|"),
        ("one\ntwo", ["home", "left", "left", "ctrl+e"], "one|\ntwo"),
        ("one two", ["left", "ctrl+u"], "|o"),
        ("one two", ["ctrl+left", "ctrl+k"], "one |"),
        ("one a/b  ", ["ctrl+w"], "one |"),
        ("one two", ["ctrl+w", "home", "ctrl+y"], "two|one "),
        ("one", ["home", "delete", "backspace", "left"], "|ne"),
        ("one", ["ctrl+j", "alt+enter"], "one\n\n|"),
        ("one\ntwo", ["left", "up"], "on|e\ntwo"),
        ("one\nt", ["up", "end", "down"], "one\nt|"),
        (f"a{FAMILY}", ["backspace"], "a|"),
        (f"{FLAG}{FLAG}", ["left"], f"{FLAG}|{FLAG}"),
        (f"{ACCENTED}x", ["home", "delete"], "|x"),
        (f"caf{ACCENTED} x", ["home", "ctrl+right"], f"caf{ACCENTED}| x"),
    ],
)
def test_editing_keys(text, keys, expected):
    assert with_cursor(Person(NAME).do(Paste(text)).press(*keys)) == expected


def test_up_moves_by_drawn_rows_before_it_leaves_the_field():
    person = Person(DATABASE, size=(30, 24)).type("alpha beta gamma delta epsilon").press("up")
    assert person.state.mode == "answer"
    assert (person.press("up").state.mode, person.state.mark) == ("list", 1)


def test_a_paste_is_text_and_presses_no_key():
    person = Person(NAME).do(Paste("a\r\nb\r\x1b[A\x03"))
    assert person.press("enter").sent == [["a\nb\n\x1b[A\x03"]]


def test_blank_text_is_no_answer():
    assert Person(DATABASE).press("end").type("  ").press("enter").is_open
    assert Person(NAME).type("  ").press("enter").outcome.status == "skipped"


def test_typing_goes_on_with_words_that_the_pointer_has_left():
    assert Person(DATABASE).type("notes").press("up", "up").reply("!").sent == [["notes!"]]


def test_tab_changes_question_from_the_line():
    person = (
        Person([NAME, DATABASE]).type("no").press("tab", "shift+tab").type("tes").press("tab").reply("1", "1")
    )
    assert person.sent == [["notes"], ["Postgres"]]


def test_a_note_returns_to_the_list():
    answer = Person(DATABASE).press("ctrl+o").type("v16").press("enter", "enter").outcome.answers[0]
    assert (answer.selected, answer.note) == (["Postgres"], "v16")


@pytest.mark.parametrize(
    ("keys", "sent", "unsent"),
    [(["enter"], "DuckDB", []), (["tab"], "DuckDB", []), (["up", "enter"], "SQLite", ["DuckDB"])],
)
def test_typed_text_replaces_an_earlier_choice_unless_another_is_made(keys, sent, unsent):
    person = (
        Person([DATABASE, NAME]).reply("1").press("shift+tab").type("DuckDB").press(*keys, "tab", "enter")
    )
    assert (person.sent, person.outcome.unsent) == ([[sent], []], unsent)


class TestTypedWordsAreNeverLost:
    def displaced(self, **settings):
        return Person(DATABASE, **settings).type("DuckDB").press("up", "up", "enter")

    def test_displaced_text_brings_up_the_review(self):
        person = self.displaced()
        assert "not sent: “DuckDB”" in person.screen
        assert (person.press("enter").sent, person.outcome.unsent) == ([["Postgres"]], ["DuckDB"])

    def test_with_the_review_off_it_is_still_handed_over(self):
        assert self.displaced(review="never").outcome.unsent == ["DuckDB"]

    @pytest.mark.parametrize("keys", [["esc"], ["?", "enter"]])
    def test_leaving_warns_once(self, keys):
        person = Person(TARGETS).press("ctrl+o").reply("hm").press(*keys)
        assert f"Press {keys[-1]} again" in person.screen
        assert person.press(keys[-1]).outcome.unsent == ["hm"]

    def test_cancel_warns_once(self):
        person = self.displaced().press("down", "enter")
        assert person.is_open
        assert person.press("enter").outcome.status == "cancelled"

    def test_another_key_between_asks_for_a_new_warning(self):
        assert Person(NAME).type("x").press("esc", "?", "esc", "left", "esc").is_open

    def test_ctrl_c_hands_over_everything(self):
        person = Person([NAME, DATABASE]).type("one").press("enter", "ctrl+o").type("two").press("ctrl+c")
        assert (person.outcome.answers, person.outcome.unsent) == ([], ["one", "two"])


class TestSecrets:
    SECRET = {**NAME, "secret": True}  # noqa: RUF012

    def test_it_is_masked_on_screen_and_real_in_the_outcome(self):
        person = Person([self.SECRET, DATABASE]).type("hunter2")
        assert "•••••••" in person.screen
        assert "hunter" not in person.screen + person.reply("", "1").screen
        assert person.press("enter").sent[0] == ["hunter2"]

    def test_a_draft_is_masked_in_records(self):
        outcome = Person(self.SECRET).type("hunter2").press("ctrl+c").outcome
        assert outcome.unsent == ["hunter2"]
        assert "hunter" not in outcome.masked().model_dump_json()

    def test_it_takes_no_editor_and_no_attachment(self):
        person = Person(self.SECRET).press("ctrl+g", "ctrl+v")
        assert person.effects == []
        assert "A secret can only be typed" in person.screen

    def test_it_cannot_be_yanked_into_view(self):
        person = Person([self.SECRET, NAME]).type("hunter2").press("ctrl+u", "tab", "ctrl+y")
        assert "hunter" not in person.screen


class TestAttachments:
    def test_keys_ask_for_the_clipboard_and_the_editor(self):
        clipboard, editor = Person(NAME).type("a").press("ctrl+v", "ctrl+g").effects
        assert Person(NAME).type("a").press("alt+v").effects == [clipboard]
        assert (clipboard, editor) == (("read_clipboard", ""), ("edit", "a"))

    def test_tokens_are_numbered_and_sent(self):
        outcome = Person(NAME).do(Attached([IMAGE, FILE])).press("enter").outcome
        assert outcome.answers[0].text == "[Image #1] [File #2]"
        assert [(each.token, each.kind) for each in outcome.attachments] == [
            ("[Image #1]", "image"),
            ("[File #2]", "file"),
        ]

    @pytest.mark.parametrize(
        ("keys", "expected"),
        [
            (["left"], "a|[Image #1]"),
            (["home", "right", "right"], "a[Image #1]|"),
            (["backspace"], "a|"),
            (["left", "delete"], "a|"),
            (["ctrl+w"], "a|"),
        ],
    )
    def test_a_token_moves_and_deletes_as_one(self, keys, expected):
        assert with_cursor(Person(NAME).type("a").do(Attached([IMAGE])).press(*keys)) == expected

    def test_deleting_a_token_drops_the_attachment_for_good(self):
        person = Person(NAME).do(Attached([IMAGE])).press("backspace").type("[Image #1]").press("enter")
        assert person.outcome.attachments == []

    def test_yank_brings_it_back(self):
        assert (
            len(Person(NAME).do(Attached([IMAGE])).press("ctrl+u", "ctrl+y", "enter").outcome.attachments)
            == 1
        )

    def test_the_editor_program_can_drop_it(self):
        assert Person(NAME).do(Attached([IMAGE])).do(Rewritten("no")).press("enter").outcome.attachments == []

    def test_one_in_unsent_text_is_not_sent_and_its_path_is_kept(self):
        outcome = Person(DATABASE).do(Attached([FILE])).press("up", "enter", "enter").outcome
        assert (outcome.attachments, outcome.unsent) == ([], ["/srv/notes.txt"])


class TestCorrecting:
    @pytest.mark.parametrize(
        ("typed", "left"),
        [
            ("กิ่", "กิ"),
            ("क्षि", "क्ष"),
            ("ae\u0301", "a"),
            ("a👨‍👩‍👧", "a"),
            ("a🇯🇵", "a"),
            ("a1️⃣", "a"),
            ("aℹ️", "a"),
        ],
    )
    def test_backspace_deletes_a_syllables_last_sign_and_a_whole_emoji(self, typed, left):
        assert Person(NAME).type(typed).press("backspace").state.draft.text == left

    def test_cuts_in_a_row_add_up_in_their_order(self):
        person = Person(NAME).type("a b c d").press("left", "left", "ctrl+w", "ctrl+k", "ctrl+w")
        assert person.state.cut == "b c d"
        assert person.type("x").press("ctrl+u").state.cut == "a x"

    def test_undo_takes_back_one_kind_of_edit_at_a_time(self):
        person = Person(NAME).type("one two").press("ctrl+w").type("three")
        assert [person.press("ctrl+_").state.draft.text for _ in range(4)] == ["one ", "one two", "", ""]

    def test_undo_stays_in_its_field_and_brings_an_attachment_back(self):
        person = Person([NAME, {**NAME, "secret": True}]).do(Attached([IMAGE])).press("backspace", "tab")
        person.type("key").press("shift+tab", "ctrl+_")
        assert [each.answer.text for each in person.state.question_states] == ["[Image #1]", "key"]
        assert len(person.state.attachments) == 1

    def test_only_a_typed_backslash_starts_a_new_line(self):
        assert Person(NAME).reply("a\\", "b").sent == [["a\nb"]]
        assert Person(NAME).do(Paste("C:\\")).press("enter").sent == [["C:\\"]]
        assert Person({**NAME, "secret": True}).type("a\\").press("enter").sent == [["a\\"]]

    def test_ctrl_x_finishes_where_return_is_a_line_feed(self):
        assert Person(NAME).type("notes").press("ctrl+j", "ctrl+x").sent == [["notes"]]


EDITING_KEYS = [
    *(
        "a",
        "b",
        "漢",
        "space",
        "left",
        "left",
        "right",
        "home",
        "end",
        "backspace",
        "backspace",
        "delete",
    ),
    *("ctrl+w", "ctrl+u", "ctrl+k", "alt+d", "ctrl+y", "ctrl+j", "ctrl+_"),
]
EDITS = [*map(Key, EDITING_KEYS), Paste("one two\n"), Rewritten("new"), Rewritten(""), Attached([IMAGE])]


def tokens(state):
    return {each.token for each in state.attachments if each.token in state.draft.text}


@examples(300)
@given(
    st.sampled_from([(NAME, []), (DATABASE, []), (DATABASE, ["ctrl+o"])]),
    st.lists(st.sampled_from(EDITS), min_size=8, max_size=40),
)
def test_undo_restores_exactly_each_earlier_text(opening, events):
    state = Person(opening[0]).press(*opening[1]).type("start").state
    # What each step of undo must bring back, kept as whole copies.
    earlier = [(("", 0), set())]
    for event in [*events, *[Key("ctrl+_")] * (len(events) + 1)]:
        before, (state, _) = state, update(state, event)
        if event != Key("ctrl+_"):
            if len(state.edits) > len(before.edits):
                earlier.append((before.draft, tokens(before)))
        elif earlier:
            draft, attachments = earlier.pop()
            assert (state.draft, tokens(state)) == (draft, attachments)
    assert (earlier, state.draft.text) == ([], "")
