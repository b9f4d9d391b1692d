from tests.panel.typists import mean_each_key, type_a_sentence


def test_a_sentence_and_its_enter_take_no_option_and_lose_nothing():
    results = {seed: type_a_sentence(seed) for seed in range(600)}
    assert {seed: fault for seed, (fault, limit) in results.items() if fault and not limit} == {}
    assert sum(limit is None for _, limit in results.values()) > 450


def test_a_person_who_means_each_key_gets_what_they_chose():
    results = {seed: mean_each_key(seed) for seed in range(400)}
    assert {seed: (meant, sent) for seed, (meant, sent) in results.items() if meant != sent} == {}
