"""The stable codes of errors. A script tests these, and never the wording of a message."""

from enum import StrEnum, auto


class ErrorCode(StrEnum):
    """A call that has no answer is reported with its `Cause` instead."""

    FAILED = auto()  # an error raised with no code, which Jarvis's own code never does

    # What was asked
    BAD_INPUT = auto()
    NOT_FOUND = auto()
    WRONG_STATE = auto()  # such as retracting a fire twice
    NO_BUDGET = auto()

    # The daemon
    NOT_RUNNING = auto()
    ALREADY_RUNNING = auto()
    NO_REPLY = auto()
    PORT_TAKEN = auto()
    INSIDE_AGENT = auto()
    NO_TOKEN = auto()
    NOT_LOCAL = auto()
    INTERNAL = auto()  # a fault in Jarvis, which its log describes

    # Files
    BAD_SETTINGS = auto()
    UNREADABLE_FILE = auto()
    UNKNOWN_FORMAT = auto()
    BAD_TRANSCRIPT = auto()
    BAD_RECORDING = auto()
    BAD_BACKUP = auto()
    TOO_LARGE = auto()
    CANNOT_WRITE = auto()
    STORE_DAMAGED = auto()
    STORE_TOO_NEW = auto()

    # Hearing
    NO_MICROPHONE = auto()
    NOTHING_HEARD = auto()
    BAD_MODEL = auto()
    DOWNLOAD_FAILED = auto()
    SPEECH_FAILED = auto()

    # Other programs
    SYSTEM_REFUSED = auto()
    MISSING_PACKAGE = auto()
    AGENT_FAILED = auto()
    BAD_AGENT_REPLY = auto()
    OUTLET_FAILED = auto()
    SERVICE_FAILED = auto()
    GIT_FAILED = auto()
    JOB_FAILED = auto()
