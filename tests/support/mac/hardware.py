import json
import os
from pathlib import Path


def now():
    """What the test has last said about this Mac."""
    return json.loads(Path(os.environ["STAND_IN_MAC"]).read_text())
