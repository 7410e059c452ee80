name: scrollrender review
description: Render levels, show how they differ from a pull request's base, and upload a gallery.

inputs:
  levels:
    description: Files, folders or globs, one to a line.
    default: levels
  against:
    description: The commit whose merge base with HEAD is compared with. By default, the pull request's base or the push's start.
    default: ""
  baseline:
    description: A folder of recorded looks to compare with instead. Any difference fails the step.
    default: ""
  format:
    description: Any of mp4, webm, mov, gif, webp, apng and png, with commas between.
    default: mp4
  exclude:
    description: Globs of levels to leave out, one to a line.
    default: ""
  arguments:
    description: More arguments for scrollrender batch. Quotes group words, and nothing is expanded.
    default: ""
  only-changed:
    description: Make videos only for the levels that differ. Set it to false for a video of every level.
    default: "true"
  comment:
    description: Set it to true to keep the summary in one comment on the pull request, where the job may write one.
    default: "false"
  artifact-name:
    description: The name of the gallery's artifact. Empty for no upload.
    default: level-review
  python-version:
    description: The Python that runs scrollrender. Later steps keep their own.
    default: "3.11"

outputs:
  gallery:
    description: The folder that holds index.html, report.json and junit.xml.
    value: ${{ steps.review.outputs.gallery }}
  artifact-url:
    description: Where to download the gallery.
    value: ${{ steps.upload.outputs.artifact-url }}
  review-url:
    description: Where to open review.html in a browser.
    value: ${{ steps.page.outputs.artifact-url }}

runs:
  using: composite
  steps:
    - name: Find the commit to compare with
      id: base
      if: ${{ inputs.against || !inputs.baseline }}
      shell: bash
      env:
        AGAINST: ${{ inputs.against }}
        PULL_BASE: ${{ github.event.pull_request.base.sha }}
        PULL_HEAD: ${{ github.event.pull_request.head.sha }}
        BEFORE: ${{ github.event.merge_group.base_sha || github.event.before }}
        DEFAULT_BRANCH: ${{ github.event.repository.default_branch }}
      run: |
        source "$GITHUB_ACTION_PATH/.github/action/trust-checkout.sh"
        fail() { echo "::error::$1"; exit 2; }
        commit_of() { git rev-parse --verify --quiet --end-of-options "$1^{commit}"; }
        shallow=$(git rev-parse --is-shallow-repository) || fail "Run actions/checkout first."

        fetch=(git fetch --quiet --no-tags --no-recurse-submodules)
        # A shallow clone hides HEAD's parents, but its text still names them.
        parents=$(git cat-file commit HEAD | sed -n '1,/^$/s/^parent //p' | tr '\n' ' ')

        ref=$AGAINST
        if [[ -z $ref && -n $PULL_BASE ]]; then
          # The trial merge may be onto a newer base than the event names.
          read -r first second _ <<<"$parents"
          if [[ $second == "$PULL_HEAD" ]]; then ref=$first; else ref=$PULL_BASE; fi
        elif [[ -z $ref && $BEFORE == *[!0]* ]]; then
          ref=$BEFORE
        elif [[ -z $ref ]]; then
          ref=origin/$DEFAULT_BRANCH
        fi
        [[ $ref != -* && $ref != *[[:space:]:]* ]] || fail "against must name a commit."

        if ! commit=$(commit_of "$ref"); then
          name=${ref%%[~^]*}
          depth=()
          if [[ $shallow == true && $name == "$ref" ]]; then
            depth=(--depth=1)
          elif [[ $shallow == true ]]; then
            depth=(--unshallow)
          fi
          wanted=$(commit_of "$name") || wanted=${name#origin/}
          "${fetch[@]}" "${depth[@]}" origin -- "$wanted" ||
            fail "Cannot fetch $ref. Check the name, or check out with fetch-depth: 0."
          commit=$(commit_of "FETCH_HEAD${ref#"$name"}") || fail "There is no commit $ref."
        fi

        # The batch compares with the merge base, so that is the commit whose files are needed.
        is_shallow() { [[ $(git rev-parse --is-shallow-repository) == true ]]; }
        is_ancestor() { [[ $parents == *"$commit"* ]] || git merge-base --is-ancestor "$commit" HEAD; }
        if is_shallow && ! is_ancestor; then
          # This is enough for most pushes. It fails if an earlier step made HEAD.
          "${fetch[@]}" --deepen=100 origin -- "$(commit_of HEAD)" || true
        fi
        if ! is_ancestor; then
          if is_shallow; then
            "${fetch[@]}" --unshallow origin -- "$commit" ||
              fail "Cannot fetch the history of $ref. Check out with fetch-depth: 0."
          fi
          # Without a shared history there is no merge base, and the batch says so.
          if base=$(git merge-base "$commit" HEAD); then commit=$base; fi
        fi
        echo "commit=$commit" >>"$GITHUB_OUTPUT"

        # If one of these fails and a level needs it, that level fails with the remedy.
        if git grep -q filter=lfs "$commit" -- ':(glob)**/.gitattributes'; then
          git lfs fetch origin "$commit" || echo "::warning::Cannot fetch the base's LFS files."
        fi
        git ls-tree -rz "$commit" | while IFS=$' \t' read -r -d '' _ kind wanted folder; do
          if [[ $kind == commit && -e $folder/.git ]] && ! git -C "$folder" cat-file -e "$wanted"; then
            git -C "$folder" fetch --quiet --no-tags origin "$wanted" </dev/null ||
              echo "::warning::Cannot fetch the base's version of a submodule."
          fi
        done

    - uses: actions/setup-python@v6
      id: python
      with:
        python-version: ${{ inputs.python-version }}
        update-environment: false

    - name: Install scrollrender
      id: install
      shell: bash
      env:
        PYTHON: ${{ steps.python.outputs.python-path }}
        NUMBA_CACHE_DIR: ${{ runner.temp }}/scrollrender-kernels
      run: |
        # On a self-hosted runner, Python finds its own shared library only with this.
        if [[ $RUNNER_OS == Linux ]]; then
          export LD_LIBRARY_PATH=${PYTHON%/bin/*}/lib${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}
        fi
        echo "libraries=$LD_LIBRARY_PATH" >>"$GITHUB_OUTPUT"

        # Always the same place, as kernels are cached under their files' paths.
        "$PYTHON" -m venv "$RUNNER_TEMP/scrollrender"
        python=$RUNNER_TEMP/scrollrender/bin/python
        [[ -e $python ]] || python=$RUNNER_TEMP/scrollrender/Scripts/python.exe
        "$python" -I -m pip install --quiet --disable-pip-version-check "$GITHUB_ACTION_PATH"
        kernels=$("$python" -I -c 'from scrollrender.kernels.cache import cache_folder; print(cache_folder().name)')
        printf 'python=%s\nkernels=%s\n' "$python" "$kernels" >>"$GITHUB_OUTPUT"

    - name: Restore the compiled kernels
      uses: actions/cache/restore@v5
      id: kernels
      with:
        path: ${{ runner.temp }}/scrollrender-kernels
        # A key cannot be saved twice, and a run may add kernels or mend some.
        key: scrollrender-${{ runner.os }}-${{ runner.arch }}-${{ steps.install.outputs.kernels }}-${{ github.run_id }}-${{ github.run_attempt }}
        restore-keys: scrollrender-${{ runner.os }}-${{ runner.arch }}-${{ steps.install.outputs.kernels }}-

    - name: Render and compare
      id: review
      shell: bash
      env:
        PYTHON: ${{ steps.install.outputs.python }}
        NUMBA_CACHE_DIR: ${{ runner.temp }}/scrollrender-kernels
        LD_LIBRARY_PATH: ${{ steps.install.outputs.libraries }}
        LEVELS: ${{ inputs.levels }}
        COMMIT: ${{ steps.base.outputs.commit }}
        BASELINE: ${{ inputs.baseline }}
        FORMAT: ${{ inputs.format }}
        EXCLUDE: ${{ inputs.exclude }}
        ARGUMENTS: ${{ inputs.arguments }}
        ONLY_CHANGED: ${{ inputs.only-changed }}
        COMMENT: ${{ inputs.comment }}
        ARTIFACT_NAME: ${{ inputs.artifact-name }}
      run: |
        if [[ ! "$ONLY_CHANGED $COMMENT" =~ ^(true|false)\ (true|false)$ ]]; then
          echo "::error::The inputs only-changed and comment take true or false."
          exit 2
        fi
        source "$GITHUB_ACTION_PATH/.github/action/trust-checkout.sh"

        # A new folder, so that no earlier run's report can be uploaded as this one's.
        gallery=$(mktemp -d "$RUNNER_TEMP/gallery-XXXXXX")
        echo "gallery=$gallery" >>"$GITHUB_OUTPUT"

        words=(--out "$gallery" --format "$FORMAT")
        [[ -z $COMMIT ]] || words+=(--against "$COMMIT")
        [[ $ONLY_CHANGED == false || -z $COMMIT$BASELINE ]] || words+=(--only-changed)
        [[ -z $BASELINE ]] || words+=(--baseline "$BASELINE")
        while read -r line; do [[ -z $line ]] || words+=(--exclude "$line"); done <<<"$EXCLUDE"
        "$PYTHON" -I - >"$RUNNER_TEMP/scrollrender-arguments" <<'END'
        import os, shlex, sys
        try:
            for word in shlex.split(os.environ["ARGUMENTS"]):
                sys.stdout.buffer.write(word.encode() + b"\0")
        except ValueError as error:
            sys.exit(f"::error::Cannot read the input 'arguments': {error}.")
        END
        while IFS= read -r -d '' word; do words+=("$word"); done <"$RUNNER_TEMP/scrollrender-arguments"
        words+=(--)
        while read -r line; do [[ -z $line ]] || words+=("$line"); done <<<"$LEVELS"
        # A later step writes the summary, once there are uploads to link.
        unset GITHUB_STEP_SUMMARY
        status=0
        # -P keeps a folder of the repository from being imported in place of a package.
        "$PYTHON" -P -m scrollrender batch "${words[@]}" || status=$?

        # An unzipped artifact takes its file's name, which must differ between a run's jobs.
        if [[ -n $ARTIFACT_NAME && -f $gallery/review.html ]]; then
          page=$(mktemp -d "$RUNNER_TEMP/review-XXXXXX")/$ARTIFACT_NAME.html
          cp "$gallery/review.html" "$page"
          echo "page=$page" >>"$GITHUB_OUTPUT"
        fi
        exit "$status"

    - name: Upload the review
      uses: actions/upload-artifact@v7
      id: page
      if: ${{ !cancelled() && steps.review.outputs.page }}
      with:
        # overwrite deletes by this name, so it must be the file's.
        name: ${{ inputs.artifact-name }}.html
        path: ${{ steps.review.outputs.page }}
        archive: false
        overwrite: true

    - name: Upload the gallery
      uses: actions/upload-artifact@v7
      id: upload
      if: ${{ !cancelled() && steps.review.outputs.gallery && inputs.artifact-name }}
      with:
        name: ${{ inputs.artifact-name }}
        path: ${{ steps.review.outputs.gallery }}
        overwrite: true

    - name: Write the summary, the annotations and the comment
      id: tell
      if: ${{ !cancelled() && steps.review.outputs.gallery }}
      shell: bash
      env:
        PYTHON: ${{ steps.install.outputs.python }}
        LD_LIBRARY_PATH: ${{ steps.install.outputs.libraries }}
        GALLERY: ${{ steps.review.outputs.gallery }}
        REVIEW_URL: ${{ steps.page.outputs.artifact-url }}
        GALLERY_URL: ${{ steps.upload.outputs.artifact-url }}
        ARTIFACT_NAME: ${{ inputs.artifact-name }}
        COMMENT: ${{ inputs.comment }}
        PULL_NUMBER: ${{ github.event.pull_request.number }}
        TOKEN: ${{ github.token }}
      run: |
        "$PYTHON" -P -X utf8 -m scrollrender.reports.github_action

    - name: Save the compiled kernels
      uses: actions/cache/save@v5
      if: ${{ !cancelled() && steps.review.outputs.gallery }}
      with:
        path: ${{ runner.temp }}/scrollrender-kernels
        key: ${{ steps.kernels.outputs.cache-primary-key }}
