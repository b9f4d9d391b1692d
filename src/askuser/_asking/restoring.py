"""What a panel opens with, and what a `Tool` remembers between asks to decide that."""

from askuser._model.ask import Ask, Question
from askuser._model.outcome import MASK, Answer, Outcome, has_content, unanswered


def opening_work(
    resume: Outcome | None,
    replaces: Outcome | None,
    inherited: Outcome | None = None,
    left: Outcome | None = None,
) -> Outcome | None:
    """The earlier choices and words that a panel opens with.

    Args:
        resume: The outcome that the host gave to `resume=` or to `revise`.
        replaces: In a revision, the answers that stand.
        inherited: What a process had saved when it died with this same ask open.
        left: What the person had done when they left these same questions a moment ago.
    """
    if replaces and inherited and inherited.progress:
        # The process died while the person was changing these answers, so what it saved is more recent.
        return inherited
    if resume:
        # Nobody chose the answers that were selected automatically, so they are not work to restore.
        return None if resume.status == "auto_selected" else resume
    return inherited or left


class Memory:
    """What one `Tool` remembers of its earlier asks."""

    def __init__(self) -> None:
        # The calls that `Tool.pending` last returned. They may be resumed from any directory.
        self.listed: list[Ask] = []
        # Each call whose answers were revised, with its outcomes, oldest first.
        self._revised: list[tuple[Ask, list[Outcome]]] = []
        # The last ask and its outcome, if the person left it half answered and no ask has begun since.
        self._just_left: tuple[Ask, Outcome] | None = None

    def take_left_work(self, call: Ask) -> Outcome | None:
        just_left, self._just_left = self._just_left, None
        return _work_asked_again(call, *just_left) if just_left else None

    def standing(self, call: Ask, outcome: Outcome) -> Outcome:
        """The answers that the model was last told, which are `outcome`'s unless they have been revised."""
        latest = (self._versions(call, outcome) or [outcome])[-1]
        # A secret that the panel cannot open with must stay masked, or leaving it empty would withdraw it.
        return (
            latest.masked() if any(each.secret and each.text == MASK for each in outcome.answers) else latest
        )

    def note_revised(self, call: Ask, replaces: Outcome, outcome: Outcome) -> None:
        if versions := self._versions(call, replaces):
            versions.append(outcome)
        else:
            self._revised.append((call, [replaces, outcome]))

    def _versions(self, call: Ask, outcome: Outcome) -> list[Outcome] | None:
        of_call = (versions for revised, versions in self._revised if revised == call)
        return next((each for each in of_call if outcome.masked() in map(Outcome.masked, each)), None)

    def note_ended(self, call: Ask, outcome: Outcome) -> None:
        # A script can give an ask the very outcome, to the second, that an earlier one had before a revision.
        if versions := self._versions(call, outcome):
            self._revised.remove((call, versions))
        just_left = self._just_left
        if outcome.progress and not call.approval:
            self._just_left = call, outcome
        elif outcome.answers and just_left and _work_asked_again(call, *just_left):
            # Two asks were open at once, and this one answered what the person had left in the other.
            self._just_left = None


def _work_asked_again(call: Ask, left_call: Ask, left: Outcome) -> Outcome | None:
    """What the person had chosen and typed for any questions that `call` asks again, as an outcome.

    `left` is the outcome of `left_call`, which they left without sending. A question counts as the same if
    only its id and header differ.
    """
    if call.asker != left_call.asker:
        return None
    earlier = list(zip(left_call.questions, left.progress, strict=False))
    progress, cleared, open_question = [], [], None
    for question in call.questions:
        pair = next((each for each in earlier if _content(each[0]) == _content(question)), None)
        if pair is None:
            progress.append(Answer.to(question))
            continue
        earlier.remove(pair)
        answer = pair[1]
        progress.append(Answer.to(question, answer.selected, text=answer.text, note=answer.note))
        cleared += [question.id] if answer.id in left.cleared else []
        open_question = question.id if answer.id == left.open_question else open_question
    if not (cleared or any(map(has_content, progress))):
        return None
    return unanswered("cancelled").model_copy(
        update={"progress": progress, "cleared": cleared, "open_question": open_question}
    )


def _content(question: Question) -> Question:
    return question.model_copy(update={"id": "", "header": ""})
