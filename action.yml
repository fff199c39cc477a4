name: aw-contract
description: Validate gh-aw artifacts, show which agent spent what, and enforce budgets.
inputs:
  path:
    description: A run's folder, a .zip, one file, a tree of runs or a history. Put several on a line each.
    required: true
  contract:
    description: The contract version to apply, such as 1.2.0, 1.2 or 1. The default is the pin in your pyproject.toml, else the newest.
  strict:
    description: With true, warnings make the artifacts invalid too.
    default: "false"
  ignore:
    description: Rules whose findings are only counted, separated by white space.
  on-invalid:
    description: With warn, invalid artifacts give warnings, and do not fail the step.
    default: fail
  drift:
    description: What to do if the runs hold something that the contract does not describe (off, warn or fail).
    default: warn
  by:
    description: What to group the spend by, such as repository,workflow.
    default: agent
  max-aic:
    description: Fail if all phases of all runs together cost more than this many credits.
  max-run-aic:
    description: Fail if any one run cost more than this many credits.
  max-agent-aic:
    description: Budgets in credits, such as reader=5 or *=2, separated by commas or white space.
  max-unattributed:
    description: Fail if more than this percentage of the agent phase's credits has no known caller.
  require-agent:
    description: Sub-agents that must have declared requests in the session, separated by white space.
outputs:
  aic:
    description: The total in credits. It is empty if it is unknown.
    value: ${{ steps.check.outputs.aic }}
  usd:
    description: The total as an estimate in dollars. It is empty if it is unknown.
    value: ${{ steps.check.outputs.usd }}
  status:
    description: Whether the total is measured, partial (some spend may be missing) or unknown.
    value: ${{ steps.check.outputs.status }}
  valid:
    description: Whether the artifacts are valid, as true or false. It is empty for a history alone, which has nothing to validate.
    value: ${{ steps.check.outputs.valid }}
  report:
    description: The path of the JSON report. It is that of audit for one run, and else that of logs. It is empty if the action could not run.
    value: ${{ steps.check.outputs.report }}
runs:
  using: composite
  steps:
    - id: python
      uses: actions/setup-python@v6
      with:
        python-version: "3.13"
        update-environment: false
    - name: Install aw-contract
      shell: bash
      env:
        PYTHON: ${{ steps.python.outputs.python-path }}
      run: |
        home=$(mktemp -d "$RUNNER_TEMP/aw-contract.XXXXXX")
        # Off GitHub's own runners, this Python starts only if it is told where its library is.
        library=${PYTHON%/*/*}/lib
        export LD_LIBRARY_PATH=$library${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}
        # Without -I, a venv.py in the user's checkout would be run instead.
        "$PYTHON" -I -m venv "$home/venv"
        "$home/venv/bin/pip" install --quiet -c "$GITHUB_ACTION_PATH/constraints.txt" "$GITHUB_ACTION_PATH"
        # Only this launcher goes on PATH, so later steps keep their own Python and libraries.
        cat > "$home/aw-contract" <<END
        #!/usr/bin/env bash
        export LD_LIBRARY_PATH=$(printf %q "$library")\${LD_LIBRARY_PATH:+:\$LD_LIBRARY_PATH}
        exec $(printf %q "$home/venv/bin/aw-contract") "\$@"
        END
        chmod +x "$home/aw-contract"
        echo "$home" >> "$GITHUB_PATH"
    - name: Validate and audit
      id: check
      shell: bash
      env:
        INPUT_PATH: ${{ inputs.path }}
        INPUT_CONTRACT: ${{ inputs.contract }}
        INPUT_STRICT: ${{ inputs.strict }}
        INPUT_IGNORE: ${{ inputs.ignore }}
        INPUT_ON_INVALID: ${{ inputs.on-invalid }}
        INPUT_DRIFT: ${{ inputs.drift }}
        INPUT_BY: ${{ inputs.by }}
        INPUT_MAX_AIC: ${{ inputs.max-aic }}
        INPUT_MAX_RUN_AIC: ${{ inputs.max-run-aic }}
        INPUT_MAX_AGENT_AIC: ${{ inputs.max-agent-aic }}
        INPUT_MAX_UNATTRIBUTED: ${{ inputs.max-unattributed }}
        INPUT_REQUIRE_AGENT: ${{ inputs.require-agent }}
      run: |
        set -o noglob
        options=(--strict "$INPUT_STRICT" --on-invalid "$INPUT_ON_INVALID" --drift "$INPUT_DRIFT" --by "$INPUT_BY")
        if [ -n "$INPUT_CONTRACT" ]; then options+=(--contract "$INPUT_CONTRACT"); fi
        if [ -n "$INPUT_MAX_AIC" ]; then options+=(--max-aic "$INPUT_MAX_AIC"); fi
        if [ -n "$INPUT_MAX_RUN_AIC" ]; then options+=(--max-run-aic "$INPUT_MAX_RUN_AIC"); fi
        if [ -n "$INPUT_MAX_UNATTRIBUTED" ]; then options+=(--max-unattributed "$INPUT_MAX_UNATTRIBUTED"); fi
        for rule in $INPUT_IGNORE; do options+=(--ignore "$rule"); done
        if [ -n "$INPUT_MAX_AGENT_AIC" ]; then options+=(--max-agent-aic "$INPUT_MAX_AGENT_AIC"); fi
        for name in $INPUT_REQUIRE_AGENT; do options+=(--require-agent "$name"); done
        aw-contract action "${options[@]}" -- "$INPUT_PATH"
