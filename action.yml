name: aw-contract
description: Validate a gh-aw run's artifacts, and show which agent spent what.
inputs:
  path:
    description: A run's downloaded artifacts, as a folder, a .zip or one file.
    required: true
  contract:
    description: The contract version to apply, such as 1.0.0, 1.0 or 1.
    default: 1.0.0
  strict:
    description: With true, warnings fail the step too.
    default: "false"
  max-aic:
    description: Fail if all phases together cost more than this many credits.
  max-unattributed:
    description: Fail if more than this percentage of the agent phase's credits has no known caller.
  require-agent:
    description: Sub-agents that must have declared requests in the session, separated by white space.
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
        "$PYTHON" -m venv "$home/venv"
        "$home/venv/bin/pip" install --quiet -c "$GITHUB_ACTION_PATH/constraints.txt" "$GITHUB_ACTION_PATH"
        # Only the command goes on PATH, so later steps keep their own Python.
        ln -s "$home/venv/bin/aw-contract" "$home/"
        echo "$home" >> "$GITHUB_PATH"
    - name: Validate and audit
      shell: bash
      env:
        INPUT_PATH: ${{ inputs.path }}
        INPUT_CONTRACT: ${{ inputs.contract }}
        INPUT_STRICT: ${{ inputs.strict }}
        INPUT_MAX_AIC: ${{ inputs.max-aic }}
        INPUT_MAX_UNATTRIBUTED: ${{ inputs.max-unattributed }}
        INPUT_REQUIRE_AGENT: ${{ inputs.require-agent }}
      run: |
        set -o noglob
        validate=(validate --contract "$INPUT_CONTRACT" --format github)
        audit=(audit --contract "$INPUT_CONTRACT")
        case $INPUT_STRICT in
          true) validate+=(--strict) ;;
          false) ;;
          *) echo "::error::strict must be true or false"; exit 2 ;;
        esac
        if [ -n "$INPUT_MAX_AIC" ]; then audit+=(--max-aic "$INPUT_MAX_AIC"); fi
        if [ -n "$INPUT_MAX_UNATTRIBUTED" ]; then audit+=(--max-unattributed "$INPUT_MAX_UNATTRIBUTED"); fi
        for name in $INPUT_REQUIRE_AGENT; do audit+=(--require-agent "$name"); done

        # The summary is written even when validation fails.
        validated=0 audited=0
        aw-contract "${validate[@]}" -- "$INPUT_PATH" || validated=$?
        aw-contract "${audit[@]}" --format github -- "$INPUT_PATH" || audited=$?
        if [ "$audited" != 2 ]; then
          aw-contract "${audit[@]}" --format markdown -- "$INPUT_PATH" >> "$GITHUB_STEP_SUMMARY" || true
        fi
        if [ "$validated" != 0 ]; then
          printf '\n**Validation failed.** See the annotations.\n' >> "$GITHUB_STEP_SUMMARY"
          exit "$validated"
        fi
        exit "$audited"
