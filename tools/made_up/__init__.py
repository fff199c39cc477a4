"""Made-up gh-aw runs for the examples, tests and benchmarks. Nothing here imports the product."""
