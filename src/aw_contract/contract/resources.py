"""Where the schemas, the generated code, the spec and the conformance cases are."""

from pathlib import Path

_PACKAGE = Path(__file__).parents[1]
# A wheel carries copies under data/. An editable install reads the checkout.
_ROOT = _PACKAGE / "data" if (_PACKAGE / "data").is_dir() else _PACKAGE.parents[1]

SCHEMAS = _ROOT / "schemas"
RELEASES = SCHEMAS / "released"
GENERATED = _ROOT / "generated"
SPEC = _ROOT / "spec"
CONFORMANCE_CASES = _ROOT / "tests" / "conformance" / "cases"
