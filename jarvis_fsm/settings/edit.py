"""Changing one value in the user's config, with their comments left as they are."""

import io

from ruamel.yaml import YAML

from jarvis_fsm.settings.build import build
from jarvis_fsm.settings.defaults import CONFIG, WholeConfig
from jarvis_fsm.settings.text_file import read_text
from jarvis_fsm.system.files import write_atomically
from jarvis_fsm.system.home import Home
from jarvis_fsm.system.shipped import default_text


def set_config(home: Home, key: str, value: str) -> None:
    """`key` is dotted. Raises `FileError`, and writes nothing, if the file is bad before or after."""
    path, yaml, edited = home.root / CONFIG, YAML(), io.StringIO()
    yaml.preserve_quotes, yaml.width = True, 1000
    yaml.representer.add_representer(
        type(None), lambda writer, _: writer.represent_scalar("tag:yaml.org,2002:null", "null")
    )
    build(WholeConfig, str(path), text := read_text(path), default_text(CONFIG))
    section = document = yaml.load(text) or {}
    *parents, last = key.split(".")
    for name in parents:
        section = section.setdefault(name, {})
    section[last] = value
    yaml.dump(document, edited)
    build(WholeConfig, str(path), edited.getvalue(), default_text(CONFIG))
    write_atomically(path, edited.getvalue())
