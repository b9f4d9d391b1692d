import pickle

import askuser
from askuser.testing import keys
from tests.person import DATABASE


def test_a_pickle_from_before_a_field_was_added_opens_whole():
    call = askuser.Tool().read(DATABASE)
    outcome = askuser.ask(call, frontend=keys("2"))
    dumps = [call.model_dump_json(), outcome.model_dump_json()]
    for model, added in ((call.questions[0], "default"), (call.questions[0], "checks"), (outcome, "erased")):
        del vars(model)[added]
    call, outcome = pickle.loads(pickle.dumps((call, outcome)))
    assert [call.model_dump_json(), outcome.model_dump_json()] == dumps
    assert askuser.ask(call, frontend=keys("2")).answers == outcome.answers
    assert outcome.draft_after("line") == "line"
