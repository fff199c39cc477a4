"""Who spent it? One resolver narrows each request's candidates by the engine's facts.

Start at `resolver`. Nothing here knows an engine by name.
"""
