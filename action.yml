name: Skywright check
description: Tell whether Minecraft Java will load a resource pack's shaders
inputs:
  pack:
    description: The pack's folder or zip
    default: .
  game:
    description: The releases to check, as in `26.1, 26.2` or `1.21.4..26.2`. If empty, each that the pack declares
    default: ""
  deny-warnings:
    description: Whether warnings fail the check
    default: "false"
runs:
  using: composite
  steps:
    - name: Identify this version
      id: version
      shell: bash
      run: |
        cd "$GITHUB_ACTION_PATH"
        echo "sum=$(find .cargo Cargo.* assets build.rs src templates -type f | sort | xargs cat | cksum | cut -d ' ' -f 1)" >> "$GITHUB_OUTPUT"
    - uses: actions/cache@v4
      id: cache
      with:
        path: ~/.skywright
        key: skywright-${{ runner.os }}-${{ runner.arch }}-${{ steps.version.outputs.sum }}
    - name: Build Skywright
      if: steps.cache.outputs.cache-hit != 'true'
      shell: bash
      run: |
        cd "$GITHUB_ACTION_PATH"
        cargo install --locked --no-default-features --path . --root ~/.skywright
    - name: Check the pack
      shell: bash
      # Passing inputs through the environment keeps them from being run as commands.
      env:
        PACK: ${{ inputs.pack }}
        GAME: ${{ inputs.game }}
        DENY: ${{ inputs.deny-warnings }}
      run: |
        options=(--format github)
        [[ -z $GAME ]] || options+=("--game=$GAME")
        case $DENY in
          true | True | TRUE) options+=(--deny warnings) ;;
          false | False | FALSE | "") ;;
          *)
            echo "::error::deny-warnings has to be true or false"
            exit 2
            ;;
        esac
        ~/.skywright/bin/skywright check "${options[@]}" -- "$PACK"
