"""The ways a comparison can fail to start, or to finish."""

from aw_contract.errors import ContractError, PathError


class NotASchema(PathError):
    """The file is not JSON, or not a JSON Schema; or the folder holds none."""


class UnresolvedReference(PathError):
    """A `$ref` names something that is not there, or that would have to be fetched."""


class UnreadableRevision(PathError):
    """Git cannot give the files of `git:REF`."""


class OutOfTime(Exception):
    """The time limit is reached. `diff` catches this, and reports what it has."""


class GaveUp(Exception):
    """The search has used up its steps, or cannot run a pattern."""


class TooDeep(ContractError):
    """A schema exhausts Python's stack."""
