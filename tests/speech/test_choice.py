"""Which machine gets which model."""

import pytest

from jarvis_fsm.speech.choice import BEST, Machine, Timing, for_import, for_listening, is_due
from tests.support.room import tokyo_settings

CONFIG = tokyo_settings().config.speech
GB, HOUR, DAY = 10**9, 3600, 24 * 3600
PROCESSOR, METAL = Machine(8 * GB, has_gpu=False), Machine(8 * GB, has_gpu=True)


def timings(small=(), turbo=()):
    return {name: [Timing(each, 0) for each in all_] for name, all_ in (("small", small), (BEST, turbo))}


@pytest.mark.parametrize(
    ("machine", "measured", "model"),
    [
        (PROCESSOR, {}, "small"),
        (PROCESSOR, timings([1.8]), "small"),  # two cores, whisper.cpp
        (PROCESSOR, timings([0.45]), "small"),  # two cores, CTranslate2
        (PROCESSOR, timings([0.2]), BEST),
        (METAL, timings([0.45]), BEST),
        (Machine(1 * GB, has_gpu=True), timings([0.3]), "small"),
        (Machine(1 * GB, has_gpu=True), timings([0.3], [0.8]), BEST),  # its own worker has the memory
        (METAL, timings([0.3], [2.4]), "small"),
        (METAL, timings([0.3], [2.4, 0.9]), BEST),
        (METAL, timings([0.3, 9]), BEST),
        (PROCESSOR, timings([12]), "small"),
        (PROCESSOR, timings([12, 1.8]), "small"),
        (PROCESSOR, timings([12, 11]), "base"),
    ],
)
def test_listening_takes_the_best_model_that_keeps_up(machine, measured, model):
    assert for_listening(measured, machine, CONFIG).model == model


@pytest.mark.parametrize(("free", "model"), [(3 * GB, BEST), (1 * GB, "small"), (GB // 4, "base")])
def test_an_import_takes_the_most_accurate_model_that_fits(free, model):
    assert for_import(Machine(free, False)).model == model


@pytest.mark.parametrize(
    ("model", "measured", "now", "due"),
    [
        ("small", {}, 0, True),
        ("small", timings([1.8]), 29 * DAY, False),
        ("small", timings([1.8]), 30 * DAY, True),
        ("small", timings([1.8]), -30 * DAY, True),
        ("small", timings([12]), HOUR - 1, False),
        ("small", timings([12]), HOUR, True),
        ("small", timings([12, 11]), DAY, False),
        (BEST, timings(turbo=[1.8]), HOUR, True),
        (BEST, timings(turbo=[0.8]), HOUR, False),
    ],
)
def test_a_slow_result_is_checked_again_soon_and_any_result_in_a_month(model, measured, now, due):
    assert is_due(model, measured, CONFIG, now) is due
