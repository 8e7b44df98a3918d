name: reconcilelint
description: Find where a Kubernetes controller silently stops working on an object.
inputs:
  args:
    description: Flags and packages, separated by white space. No shell reads them, so quotes are not removed.
    default: ""
  sarif:
    description: Whether to upload the findings to code scanning, which needs the permission security-events write.
    default: "false"
  working-directory:
    description: The folder to run in.
    default: .
outputs:
  sarif-file:
    description: The SARIF file, if sarif is true.
    value: ${{ steps.lint.outputs.sarif-file }}
runs:
  using: composite
  steps:
    - id: lint
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        INPUT_ARGS: ${{ inputs.args }}
        INPUT_SARIF: ${{ inputs.sarif }}
      run: '"$GITHUB_ACTION_PATH/scripts/action"'
    - if: ${{ !cancelled() && steps.lint.outputs.sarif-file != '' }}
      uses: github/codeql-action/upload-sarif@v4
      with:
        sarif_file: ${{ steps.lint.outputs.sarif-file }}
        category: reconcilelint/${{ inputs.working-directory }}
