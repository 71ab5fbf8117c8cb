#!/bin/sh
# The plugin's hook for Claude Code and Codex: yanli.sh hook HOST EVENT. It passes the payload on to Yanli.
host=$2 event=$3
case $host in
codex) folder=${CODEX_HOME:-$HOME/.codex} settings=hooks.json ;;
*) folder=${CLAUDE_CONFIG_DIR:-$HOME/.claude} settings=settings.json ;;
esac

in_json() { printf %s "$1" | sed 's/[\\"]/\\&/g' | tr -d '\000-\037'; }
in_shell() { printf "'%s'" "$(printf %s "$1" | sed "s/'/'\\\\''/g")"; }

# To the owner and to the agent, with each message that is not saved.
tell() {
    [ "$event" = UserPromptSubmit ] || return 0
    told=$(in_json "$1")
    printf '{"systemMessage":"%s","hookSpecificOutput":{"hookEventName":"%s","additionalContext":"%s"}}\n' \
        "$told" "$event" "$told"
}

# The plugin holds Yanli's source, so this fetches nothing by Yanli's name.
install_command() {
    source=$(in_shell "$(cd "$(dirname "$0")/../.." && pwd)")
    if command -v uv >/dev/null; then
        printf %s "uv tool install --force $source && \"\$(uv tool dir --bin)/yanli\""
    else
        printf %s "python3 -m venv ~/.yanli && ~/.yanli/bin/pip install -q $source && ~/.yanli/bin/yanli"
    fi
    printf %s " setup --yes --host $host"
}

# CodeBuddy loads Claude Code's plugins too, but its hooks mean other things. Setup connects it.
[ -n "$CODEBUDDY_PLUGIN_ROOT" ] && [ "$CODEBUDDY_PLUGIN_ROOT" = "$CLAUDE_PLUGIN_ROOT" ] && exit 0
# Where setup has added hooks of its own, those hear the message.
grep -qsF -e "-m yanli hook $host" "$folder/$settings" && exit 0

if [ -f "$folder/yanli-plugin.sh" ]; then
    . "$folder/yanli-plugin.sh" # setup's note of where Yanli is: it sets `installed` and the arguments
else
    # Only a whole path counts, or a repository could supply the program.
    for installed in "$(command -v yanli)" "$HOME/.local/bin/yanli" "$HOME/.yanli/bin/yanli" ""; do
        case $installed in /*) [ -x "$installed" ] && break ;; esac
    done
    set -- "$installed" hook "$host"
fi

if [ ! -e "$installed" ]; then
    tell "Yanli's program is not installed, so nothing is saved or guarded. Yanli 的程序未安装，不会保存记忆，也没有防护。To install it, the owner runs / 请主人运行: $(install_command)"
    exit 0
fi
"$@" && exit 0

broken="Yanli did not run. Yanli 没有运行。Remove its plugin, or install it again / 请移除它的插件，或重新安装: $(install_command)"
if [ "$host $event" = "claude-code PreToolUse" ]; then
    printf '{"hookSpecificOutput":{"hookEventName":"%s","permissionDecision":"deny","permissionDecisionReason":"%s"}}\n' \
        "$event" "$(in_json "$broken")"
fi
tell "$broken"
