"""Dropping a file on a running daemon, as the page does."""

import json
from contextlib import closing
from http.client import HTTPConnection
from urllib.parse import urlencode

from jarvis_fsm.api.address import Address, call_daemon
from tests.support.install import eventually


def begin_upload(jarvis, name, body=None, *, modified=0, headers=None):
    """The connection, with the request sent. A `body` that is an iterator goes in chunks, with no length."""
    address = Address.find(jarvis.home)
    usual = {"content-type": "application/octet-stream", "authorization": f"Bearer {address.token}"}
    connection = HTTPConnection("127.0.0.1", address.port, timeout=60)
    query = urlencode({"name": name, "modified": modified})
    connection.request("POST", f"/api/upload?{query}", body, usual | (headers or {}))
    return connection


def upload(jarvis, name, body=None, **options):
    """The HTTP status and the reply."""
    with closing(begin_upload(jarvis, name, body, **options)) as connection:
        response = connection.getresponse()
        return response.status, json.load(response)


def drop(jarvis, name, body, **options):
    status, reply = upload(jarvis, name, body, **options)
    assert status == 200, reply
    return reply["id"]


def imports(jarvis):
    return {one["id"]: one for one in call_daemon(jarvis.home, "state")["imports"]}


def finished(jarvis, import_id, seconds=60):
    eventually(lambda: imports(jarvis)[import_id]["state"] in ("done", "failed"), seconds)
    return imports(jarvis)[import_id]


def dismiss(jarvis, import_id):
    return call_daemon(jarvis.home, "upload/dismiss", {"id": import_id})
