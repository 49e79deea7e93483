"""Errors as the HTTP API sends them."""

from starlette.responses import JSONResponse, Response

from jarvis_fsm.model.text import JarvisError


def error_response(error: JarvisError, status: int) -> Response:
    return JSONResponse({"error": {"en": error.text.en, "ja": error.text.ja, "code": error.code}}, status)
