"""Each sub-command is the `command` of the module with its name."""
