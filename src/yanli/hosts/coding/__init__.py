"""WorkBuddy, CodeBuddy, Claude Code and Codex, which share one hook protocol."""
