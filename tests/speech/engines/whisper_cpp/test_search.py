from jarvis_fsm.speech.engines.whisper_cpp.search import likeliest_text

END = 0
# The likelier first token leads to a far less likely text.
GARDEN_PATH = {
    (): [(1, -0.6), (2, -0.9)],
    (1,): [(3, -3.0)],
    (1, 3): [(END, -0.1)],
    (2,): [(4, -0.1)],
    (2, 4): [(END, -0.1)],
}


def test_more_effort_finds_the_text_that_the_greedy_pass_misses():
    assert likeliest_text(GARDEN_PATH.get, END, 10) == (1, 3)
    assert likeliest_text(GARDEN_PATH.get, END, 10, effort=2) == (2, 4)


def test_clear_speech_costs_no_further_steps():
    asked = []

    def choices(tokens):
        asked.append(tokens)
        return [(END if tokens else 1, -0.01), (2, -5.0)]

    assert likeliest_text(choices, END, 10, effort=100) == (1,)
    assert asked == [(), (1,)]


def test_a_text_that_never_ends_is_cut_off():
    assert likeliest_text(lambda _: [(1, -0.5), (2, -1.0)], END, 4, effort=3) == (1, 1, 1, 1)
