"""One call of the model: streamed, tried again where that may help, and explained where it fails.

This uses pydantic-ai's direct interface. Its Agent class checks online for updates, and Yanli makes no such calls.
"""

import os
import time
from collections.abc import Callable, Sequence

from pydantic_ai import exceptions as x
from pydantic_ai.direct import model_request_stream_sync
from pydantic_ai.messages import (
    InstructionPart,
    ModelMessage,
    ModelResponse,
    PartDeltaEvent,
    PartStartEvent,
    TextPart,
    TextPartDelta,
)
from pydantic_ai.models import ModelRequestParameters
from pydantic_ai.settings import ModelSettings
from pydantic_ai.tools import ToolDefinition

from yanli.errors import YanliError
from yanli.hosts.chat import providers
from yanli.settings import Settings
from yanli.text import clip, one_line
from yanli.wording import Language, say

TOO_LONG = "chat_too_long"
_TRIES, _LONGEST_WAIT, _SILENCE = 3, 60, 120
_UNKNOWN_WINDOW = 32_000
# Each failure with its wording and whether it may pass. The first that fits counts.
_FAILURES = (
    (x.ModelContextWindowExceededError, TOO_LONG, False),
    (x.ModelAuthenticationError, "chat_bad_key", False),
    (x.ModelQuotaExceededError, "chat_no_credit", False),
    (x.ModelNotFoundError, "chat_unknown_model", False),
    (x.ModelRequestRejectedError, "chat_rejected", False),
    (x.ModelRateLimitError, "chat_rate_limit", True),
    (x.ModelTimeoutError, "chat_timeout", True),
    (x.ModelConnectionError, "chat_unreachable", True),
    (Exception, "chat_server_failed", True),
)


class Model:
    def __init__(self, settings: Settings, language: Language, redact: Callable[[str], str]) -> None:
        self._redact = redact
        self.choice = providers.choose(settings, language)
        self.language = language
        self.tokens = 0  # spent so far
        self._model = providers.connect(self.choice)
        self.window = settings.model_window or self._model.context_window or _UNKNOWN_WINDOW
        seconds = os.environ.get("YANLI_MODEL_TIMEOUT", "")
        self._settings = ModelSettings(max_retries=0, timeout=int(seconds) if seconds.isdecimal() else _SILENCE)

    def ask(
        self,
        messages: Sequence[ModelMessage],
        *,
        instructions: str = "",
        tools: Sequence[ToolDefinition] = (),
        on_text: Callable[[str], object] = str,
        on_retry: Callable[[str], object] = str,
    ) -> ModelResponse:
        """Raises YanliError, whose code is the failure's key in the wording."""
        parts = [InstructionPart(instructions)] if instructions else None
        parameters = ModelRequestParameters(function_tools=list(tools), instruction_parts=parts)
        tries = 1
        while True:
            try:
                return self._stream(messages, parameters, on_text)
            except x.AgentRunError as error:
                key, may_pass = next((key, may_pass) for kind, key, may_pass in _FAILURES if isinstance(error, kind))
                told = say(key, self.language, **vars(self.choice), detail=self._detail(error))
                wait = getattr(error, "retry_after", None) or tries**2
                if not may_pass or tries == _TRIES or wait > _LONGEST_WAIT:
                    raise YanliError(key, told) from error
            on_retry(f"{told} {say('chat_retrying', self.language, seconds=round(wait))}")
            time.sleep(wait)
            tries += 1

    def _stream(
        self, messages: Sequence[ModelMessage], parameters: ModelRequestParameters, on_text: Callable[[str], object]
    ) -> ModelResponse:
        with model_request_stream_sync(
            self._model, messages, model_settings=self._settings, model_request_parameters=parameters
        ) as stream:
            for event in stream:
                if isinstance(event, PartStartEvent) and isinstance(event.part, TextPart):
                    on_text(event.part.content)
                elif isinstance(event, PartDeltaEvent) and isinstance(event.delta, TextPartDelta):
                    on_text(event.delta.content_delta)
            response = stream.response
        self.tokens += response.usage.total_tokens
        if not (response.text or "").strip() and not response.tool_calls:
            raise x.UnexpectedModelBehavior(say("chat_empty", self.language))
        return response

    def _detail(self, error: x.AgentRunError) -> str:
        """The provider's own words. Some repeat the key that they refused."""
        body = getattr(error, "body", None)
        while isinstance(body, dict) and (inner := body.get("error") or body.get("message")):
            body = inner
        detail = f"{getattr(error, 'status_code', '')} {body or error.message}"
        hidden = detail.replace(self.choice.key, "…") if len(self.choice.key) > 5 else detail
        return clip(one_line(self._redact(hidden)), 300)
