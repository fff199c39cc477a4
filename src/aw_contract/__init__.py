"""The data contract for gh-aw artifacts."""
