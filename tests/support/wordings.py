"""Many ways of saying a request, written compactly."""


def each(wordings):
    """They are parted by `|` or by line ends."""
    return [one for line in wordings.strip().splitlines() for one in line.split("|")]


def called(request):
    return f"Jarvis, {request}" if request.isascii() else f"ジャービス、{request}"
