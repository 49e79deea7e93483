"""Live updates for any number of pages, none of which can hold the daemon up."""

import asyncio
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import contextmanager, suppress

from jarvis_fsm.api.views import View

_MERGE_SECONDS = 0.04
_HEARTBEAT_SECONDS = 15
_MOST_PENDING = 1000


class Subscription:
    """Keeps only the latest view of each thing. One that falls too far behind is ended, and its page reconnects."""

    def __init__(self, visible: bool) -> None:
        self.visible = visible
        self._pending: dict[tuple[str, object], View] = {}
        self._changed = asyncio.Event()
        self._ended = False

    def offer(self, kind: str, view: View) -> None:
        if len(self._pending) >= _MOST_PENDING:
            self.end()
        elif not self._ended:
            self._pending[kind, view.get("id")] = view
            self._changed.set()

    def end(self) -> None:
        self._ended = True
        self._changed.set()

    async def batches(self) -> AsyncIterator[list[tuple[str, View]]]:
        """Yields the changes since the last batch, until the subscription ends. An empty batch is a heartbeat."""
        while not self._ended:
            with suppress(TimeoutError):
                async with asyncio.timeout(_HEARTBEAT_SECONDS):
                    await self._changed.wait()
            self._changed.clear()
            pending, self._pending = self._pending, {}
            yield [(kind, view) for (kind, _), view in pending.items()]
            await asyncio.sleep(_MERGE_SECONDS)


class Feed:
    def __init__(self) -> None:
        self._subscriptions: set[Subscription] = set()

    @property
    def is_watched(self) -> bool:
        """Whether a person can see a page, as opposed to a script reading the stream."""
        return any(subscription.visible for subscription in self._subscriptions)

    def publish(self, kind: str, make_view: Callable[[], View]) -> None:
        """Offers a change to every page. The view is made only when there is one."""
        if self._subscriptions:
            view = make_view()
            for subscription in self._subscriptions:
                subscription.offer(kind, view)

    @contextmanager
    def subscribe(self, *, visible: bool) -> Iterator[Subscription]:
        subscription = Subscription(visible)
        self._subscriptions.add(subscription)
        try:
            yield subscription
        finally:
            self._subscriptions.discard(subscription)

    def close(self) -> None:
        for subscription in self._subscriptions:
            subscription.end()
