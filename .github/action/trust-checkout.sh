# shellcheck shell=bash
# In a container job the checkout has another owner, and actions/checkout's safe.directory is gone.
# A step that sources this file trusts the workspace's repositories. No lasting setting changes.
settings=$(mktemp "$RUNNER_TEMP/gitconfig-XXXXXX")
if [[ -n ${GIT_CONFIG_GLOBAL:-} ]]; then
  git config --file "$settings" --add include.path "$GIT_CONFIG_GLOBAL"
else
  git config --file "$settings" --add include.path "${XDG_CONFIG_HOME:-$HOME/.config}/git/config"
  git config --file "$settings" --add include.path "$HOME/.gitconfig"
fi
while IFS= read -r -d '' repository; do
  git config --file "$settings" --add safe.directory "${repository%/.git}"
done < <(find "$(pwd -P)" -name .git -prune -print0)
export GIT_CONFIG_GLOBAL=$settings
