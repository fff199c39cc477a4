"""The conformance cases, and the independent judges that run them."""

import json
from functools import cache

import jsonschema
import jsonschema_rs
from pydantic import ValidationError

from aw_contract.contract import NEWEST
from aw_contract.contract.checking import event_checker, record_checker
from aw_contract.contract.export import holds_under
from aw_contract.contract.resources import CONFORMANCE_CASES
from aw_contract.models import SessionEvent, TokenUsageRecord

ALL_CASES = [
    case
    for file in sorted(CONFORMANCE_CASES.glob("*.json"))
    for case in json.loads(file.read_bytes())
]
CASES = [case for case in ALL_CASES if holds_under(NEWEST, case)]
HEADER_CASES = [case for case in CASES if case["schema"] == "header"]
SCHEMA_CASES = [case for case in CASES if case["schema"] != "header"]
MODELS = {"token-usage": TokenUsageRecord, "session-event": SessionEvent}


def describe(case):
    return case["description"]


@cache
def stock_validators(name, contract=NEWEST):
    bundle = contract.bundle(name)
    return jsonschema.Draft202012Validator(bundle), jsonschema_rs.validator_for(bundle)


def model_accepts(name, instance):
    try:
        MODELS[name].model_validate_json(json.dumps(instance))
    except ValidationError:
        return False
    return True


def verdicts(name, instance):
    python, rust = stock_validators(name)
    is_event = name == "session-event"
    ours = event_checker(NEWEST, instance.get("type")) if is_event else record_checker(NEWEST)
    return {
        "python-jsonschema": python.is_valid(instance),
        "jsonschema-rs": rust.is_valid(instance),
        "model": model_accepts(name, instance),
        "validate": ours.accepts(instance),
        "explanation": not ours.problems(instance),
    }
