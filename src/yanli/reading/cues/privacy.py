"""Cues for what is to be forgotten, or not saved."""

from yanli.reading.cues import Cue

SPEAKS_OF_FORGETTING = Cue(r"""
(?<!n't[ ])(?<!dont[ ])(?<!not[ ])(?<!never[ ])(?<!i[ ])\bforget\b | \berase\b
| \b(?:delete|remove|wipe|drop)\b.{0,80}\b(?:memory|remember|know|fact|note)
| (?<![别別要能我])忘 | 抹 | [删刪清].{0,30}[记記] | [记記].{0,30}[删刪清]
""")
