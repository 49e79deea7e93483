"""Which kind of service a system takes."""

import sys
from enum import StrEnum, auto

from jarvis_fsm.service.base import Service
from jarvis_fsm.service.launchd import LaunchAgent, LoginItem
from jarvis_fsm.service.systemd import SystemdUnit
from jarvis_fsm.system.home import Home


class ServiceKind(StrEnum):
    LAUNCHD = auto()
    LOGIN_ITEM = "login-item"
    SYSTEMD = auto()


def service_for(home: Home, kind: ServiceKind | None = None) -> Service:
    if kind is ServiceKind.LOGIN_ITEM:
        return LoginItem(home)
    return (
        LaunchAgent(home)
        if kind is ServiceKind.LAUNCHD or (not kind and sys.platform == "darwin")
        else SystemdUnit(home)
    )
