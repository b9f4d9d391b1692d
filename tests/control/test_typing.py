import pytest

from askuser import Attachment
from askuser._control.events import Attached, Paste, Rewritten
from tests.person import DATABASE, NAME, TARGETS, Person

FAMILY, FLAG, ACCENTED = "👨‍👩‍👧", "🇳🇴", "e\u0301"
IMAGE = Attachment(token="", kind="image", media_type="image/png", data="aGk=")
FILE = Attachment(token="", kind="file", path="/srv/notes.txt")


def with_cursor(person):
    text, cursor = person.state.draft
    return f"{text[:cursor]}|{text[cursor:]}"


def test_every_printable_key_is_text():
    assert Person(DATABASE).press("3").type("1? n/jk").press("enter").sent == [["1? n/jk"]]


def test_typing_on_the_free_text_row_loses_no_letter():
    assert Person(DATABASE).press("down", "down").type("héllo 1").press("enter").sent == [["héllo 1"]]


@pytest.mark.parametrize("opening", [("down", "down", "enter"), ("down", "down", "space"), ("3",)])
def test_ways_into_the_editor(opening):
    assert Person(DATABASE).press(*opening).state.mode == "answer"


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
    person = Person(DATABASE, size=(30, 24)).press("3").type("alpha beta gamma delta epsilon").press("up")
    assert person.state.mode == "answer"
    assert (person.press("up").state.mode, person.state.mark) == ("list", 1)


def test_a_paste_is_text_and_presses_no_key():
    person = Person(NAME).do(Paste("a\r\nb\r\x1b[A\x03"))
    assert person.press("enter").sent == [["a\nb\n\x1b[A\x03"]]


def test_blank_text_is_no_answer():
    assert Person(DATABASE).press("3").type("  ").press("enter").is_open
    assert Person(NAME).type("  ").press("enter").outcome.status == "skipped"


def test_esc_stops_typing_and_keeps_the_text():
    person = Person(NAME).type("notes").press("esc")
    assert list(person.state.rows) == [0, 1]
    assert person.press("space").type("!").press("esc", "enter").sent == [["notes!"]]


def test_tab_changes_question_from_the_editor():
    person = Person([NAME, DATABASE]).type("no").press("tab", "shift+tab").type("tes").press("tab", "1", "1")
    assert person.sent == [["notes"], ["Postgres"]]


def test_a_note_returns_to_the_list():
    answer = Person(DATABASE).press("n").type("v16").press("enter", "enter").outcome.answers[0]
    assert (answer.selected, answer.note) == (["Postgres"], "v16")


def test_typed_text_replaces_an_earlier_choice_only_when_it_is_entered():
    typed = Person([DATABASE, NAME]).press("1", "shift+tab", "3").type("DuckDB")
    assert typed.press("enter", "enter", "enter").sent == [["DuckDB"], []]
    abandoned = (
        Person([DATABASE, NAME]).press("1", "shift+tab", "3").type("DuckDB").press("tab", "tab", "enter")
    )
    assert (abandoned.sent, abandoned.outcome.unsent) == ([["Postgres"], []], ["DuckDB"])


class TestTypedWordsAreNeverLost:
    def displaced(self, **settings):
        return Person(DATABASE, **settings).press("3").type("DuckDB").press("esc", "1")

    def test_displaced_text_brings_up_the_review(self):
        person = self.displaced()
        assert "not sent: “DuckDB”" in person.screen
        assert (person.press("enter").sent, person.outcome.unsent) == ([["Postgres"]], ["DuckDB"])

    def test_with_the_review_off_it_is_still_handed_over(self):
        assert self.displaced(review="never").outcome.unsent == ["DuckDB"]

    @pytest.mark.parametrize("key", ["esc", "?", "5"])
    def test_leaving_warns_once(self, key):
        person = Person(TARGETS).press("n").type("hm").press("enter", key)
        assert f"Press {key} again" in person.screen
        assert person.press(key).outcome.unsent == ["hm"]

    def test_cancel_warns_once(self):
        person = self.displaced().press("down", "enter")
        assert person.is_open
        assert person.press("enter").outcome.status == "cancelled"

    def test_another_key_between_asks_for_a_new_warning(self):
        assert Person(NAME).type("x").press("esc", "esc", "?", "esc", "up", "esc").is_open

    def test_ctrl_c_hands_over_everything(self):
        person = Person([NAME, DATABASE]).type("one").press("enter", "n").type("two").press("ctrl+c")
        assert (person.outcome.answers, person.outcome.unsent) == ([], ["one", "two"])


class TestSecrets:
    SECRET = {**NAME, "secret": True}  # noqa: RUF012

    def test_it_is_masked_on_screen_and_real_in_the_outcome(self):
        person = Person([self.SECRET, DATABASE]).type("hunter2")
        assert "•••••••" in person.screen
        assert "hunter" not in person.screen + person.press("enter", "1").screen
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
        outcome = Person(DATABASE).press("3").do(Attached([FILE])).press("esc", "1", "1").outcome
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

    def test_only_a_persons_typed_backslash_starts_a_new_line(self):
        assert Person(NAME).type("C:\\").press("enter").sent == [["C:\\"]]
        assert Person(NAME, shortcuts="enter").do(Paste("C:\\")).press("enter").sent == [["C:\\"]]
        assert Person({**NAME, "secret": True}, shortcuts="enter").type("a\\").press("enter").sent == [
            ["a\\"]
        ]

    def test_ctrl_x_finishes_where_return_is_a_line_feed(self):
        assert Person(NAME, shortcuts="enter").type("notes").press("ctrl+j", "ctrl+x").sent == [["notes"]]
