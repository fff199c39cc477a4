from tests.engines.conftest import copilot_sdk

__all__ = ["copilot_sdk"]
