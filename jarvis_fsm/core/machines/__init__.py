"""Every change of state in Jarvis is a row in one of these tables.

- `mode` sets the caps that `budget` measures against, so a change of mode reviews the budget.
- `fire` asks `budget` for a reservation on its way from `filtered` to `budget_checked`, and settles it when its run ends.
- A call passing through `fire` can extend `mode`. Nothing else couples them.
- A `timer` follows the `fire` that set it when that is retracted or restored, and rings as a new one.
- `microphone` follows `listening`: each microphone is closed while that is paused.
"""
