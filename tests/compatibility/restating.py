"""Other ways to write a schema that keep what it accepts and which names it describes."""

ONE = {"not", "if", "then", "else", "items", "contains", "propertyNames", "additionalProperties"}
LIST = {"allOf", "anyOf", "oneOf", "prefixItems"}
MAP = {"properties", "patternProperties", "dependentSchemas", "$defs"}
TYPES = ["object", "array", "string", "number", "boolean", "null"]


def restated(schema, random):
    if not isinstance(schema, dict):
        return schema
    result = {}
    for key, value in random.sample(list(schema.items()), len(schema)):
        if key in ONE:
            value = restated(value, random)
        elif key in LIST:
            value = [restated(each, random) for each in value]
            if key != "prefixItems":
                random.shuffle(value)
        elif key in MAP:
            value = {name: restated(each, random) for name, each in value.items()}
        result[key] = value
    kept = {key: result.pop(key) for key in ("$defs",) if key in result}
    return random.choice(WAYS)(result) | kept


def without(schema, *keys):
    return {key: value for key, value in schema.items() if key not in keys}


def wrapped(schema):
    return {"allOf": [schema]}


def one_member_for_each_type(schema):
    names = schema.get("type", TYPES)
    names = [names] if isinstance(names, str) else names
    return {"anyOf": [schema | {"type": name} for name in names]}


def values_as_a_union(schema):
    if "enum" not in schema:
        return schema
    return {"allOf": [without(schema, "enum"), {"anyOf": [{"const": v} for v in schema["enum"]]}]}


def required_in_both_branches(schema):
    if "required" not in schema:
        return schema
    needed = {"required": schema["required"]}
    branches = {"if": {"minProperties": 2}, "then": needed, "else": needed}
    return {"allOf": [without(schema, "required"), branches]}


def conditional_as_a_union(schema):
    if "if" not in schema or not {"then", "else"} & schema.keys():
        return schema
    holds = {"allOf": [schema["if"], schema.get("then", True)]}
    fails = {"allOf": [{"not": schema["if"]}, schema.get("else", True)]}
    return {"allOf": [without(schema, "if", "then", "else"), {"oneOf": [holds, fails]}]}


def moved_into_the_union(schema):
    for keyword in ("anyOf", "oneOf"):
        if keyword in schema:
            return {keyword: [{"allOf": [without(schema, keyword), m]} for m in schema[keyword]]}
    return schema


def dependencies_as_conditionals(schema):
    rules = [
        {"if": {"type": "object", "required": [name]}, "then": {"required": needs}}
        for name, needs in schema.get("dependentRequired", {}).items()
    ]
    return {"allOf": [without(schema, "dependentRequired"), *rules]}


WAYS = (
    dict,
    wrapped,
    one_member_for_each_type,
    values_as_a_union,
    required_in_both_branches,
    conditional_as_a_union,
    moved_into_the_union,
    dependencies_as_conditionals,
)
