"""Keeps every module and name of an earlier release importable. Jarvis's own code never imports from here.

`moved` is the table of where things went, and `finder` applies it. The other modules hold released functions
that Jarvis no longer uses, as thin layers over what replaced them.
"""
