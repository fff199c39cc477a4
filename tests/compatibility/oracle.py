from jsonschema.validators import validator_for


def separates(value, accepting, rejecting):
    first, second = (validator_for(schema)(schema) for schema in (accepting, rejecting))
    return first.is_valid(value) and not second.is_valid(value)


def directions(old, new):
    return {"backward": (old, new), "forward": (new, old)}


def assert_witnesses_hold(result, old, new):
    for witness in (result.witness, *(change.witness for change in result.changes)):
        for direction, value in witness.items():
            assert separates(value, *directions(old, new)[direction])
