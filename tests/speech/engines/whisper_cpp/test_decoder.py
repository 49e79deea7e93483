import pytest

from jarvis_fsm.speech.engines.whisper_cpp.decoder import find_library


@pytest.mark.parametrize(
    "path", ["pywhispercpp.libs/libwhisper-0f3a1c2d.so.1.8.5", "pywhispercpp/.dylibs/libwhisper.1.8.5.dylib"]
)
def test_the_library_is_found_where_each_wheel_keeps_it(tmp_path, path):
    library = tmp_path / path
    library.parent.mkdir(parents=True)
    library.touch()
    assert find_library(tmp_path) == library
