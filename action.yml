name: toolreg
description: Fail a change that breaks an LLM agent's tools, mark each break on its line, and keep one comment up to date.
branding:
  icon: shield
  color: blue

inputs:
  path:
    description: The catalog, a tool list, or a folder. A folder without a catalog stands for the source code in it.
    default: .
  working-directory:
    description: Where you would run toolreg. The other paths are relative to it.
    default: .
  base:
    description: The branch, tag or commit to compare with. By default it is found from the event.
  fail-on:
    description: The least change that fails the step, one of breaking, caution, minor, any and never.
    default: breaking
  fail-on-unread:
    description: Also fail if any part of the source code could not be read.
    default: "false"
  check:
    description: Also check the catalog and any committed outputs, as toolreg build --check does.
    default: "true"
  comment:
    description: Keep a comment on the pull request up to date.
    default: "true"
  plugins:
    description: Modules of plug-ins to load, one on each line.
  token:
    description: The token that comments, and that fetches the base if the checkout has no credentials.
    default: ${{ github.token }}

outputs:
  base:
    description: The commit that was compared with. Empty if there was none.
    value: ${{ steps.gate.outputs.base }}
  bump:
    description: The version bump that the changes call for, one of major, minor, patch and none. Empty if nothing was compared.
    value: ${{ steps.gate.outputs.bump }}

runs:
  using: composite
  steps:
    # The project's own toolreg comes first, since another version may find its committed outputs stale.
    - id: find
      name: Find or build toolreg
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      run: |
        if [ "$GITHUB_EVENT_NAME" = pull_request_target ]; then
          echo "::error::toolreg does not run on pull_request_target, where a fork's code could get a token that writes. Use pull_request."
          exit 2
        fi
        script=dist/cli/action/main.js
        home=$(node -p 'path.dirname(require.resolve("toolreg/package.json"))' 2>/dev/null) || home=
        if [ -z "$home" ] || [ ! -f "$home/$script" ]; then
          [ -z "$home" ] || echo "::warning::The project's toolreg is too old to run as an action, so the action's own is used. Upgrade the project's."
          home=$GITHUB_ACTION_PATH
          [ -f "$home/$script" ] || (cd "$home" && npm ci --include=dev --ignore-scripts --no-audit --no-fund && npm run build)
        fi
        echo "script=$home/$script" >>"$GITHUB_OUTPUT"

    - id: gate
      name: Compare the tools with the base
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        SCRIPT: ${{ steps.find.outputs.script }}
        INPUT_PATH: ${{ inputs.path }}
        INPUT_BASE: ${{ inputs.base }}
        INPUT_FAIL_ON: ${{ inputs.fail-on }}
        INPUT_FAIL_ON_UNREAD: ${{ inputs.fail-on-unread }}
        INPUT_CHECK: ${{ inputs.check }}
        INPUT_COMMENT: ${{ inputs.comment }}
        INPUT_PLUGINS: ${{ inputs.plugins }}
        INPUT_TOKEN: ${{ inputs.token }}
      run: node "$SCRIPT"
