"""Released attributes of the daemon's parts that have been renamed."""

from operator import attrgetter

keeper = property(attrgetter("restarter"))
keepers = property(attrgetter("restarters"))
