import fcntl
import shutil

import pytest

from jarvis_fsm.system.home import Home
from jarvis_fsm.system.lock import LockedError, has_lost_its_file, holding, holding_again, is_held


@pytest.fixture
def home(tmp_path):
    return Home(tmp_path / "home")


def test_deleting_the_lock_file_frees_nothing(home):
    with holding(home):
        assert not has_lost_its_file(home)
        shutil.rmtree(home.lock.parent)
        assert is_held(home)
        assert has_lost_its_file(home)
        with pytest.raises(LockedError), holding(home, 0):
            pass
    assert not is_held(home)


def test_a_release_that_knows_only_the_lock_file_keeps_us_out_and_is_kept_out(home):
    with holding(home), home.lock.open() as file, pytest.raises(BlockingIOError):
        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    with home.lock.open() as file:
        fcntl.flock(file, fcntl.LOCK_EX)
        assert is_held(home)
        with pytest.raises(LockedError), holding(home, 0):
            pass


def test_a_home_that_was_deleted_whole_is_locked_again_unless_another_has_taken_it(home):
    with holding(home):
        shutil.rmtree(home.root)
        with holding(home, 0), pytest.raises(LockedError), holding_again(home, 0):
            pass
        with holding_again(home):
            shutil.rmtree(home.lock.parent)
            assert is_held(home)
