"""From the owner's settings to a model. A provider's library is loaded only when it is the one in use."""

import os
from dataclasses import dataclass, replace
from urllib.parse import urlsplit

from pydantic_ai.models import Model

from yanli.errors import YanliError
from yanli.settings import Settings, settings_file
from yanli.wording import Language, say


@dataclass(frozen=True)
class Provider:
    url: str
    url_variable: str
    key_variable: str


PROVIDERS = {
    "openai": Provider("https://api.openai.com/v1", "OPENAI_BASE_URL", "OPENAI_API_KEY"),
    "anthropic": Provider("https://api.anthropic.com", "ANTHROPIC_BASE_URL", "ANTHROPIC_API_KEY"),
    "deepseek": Provider("https://api.deepseek.com", "DEEPSEEK_BASE_URL", "DEEPSEEK_API_KEY"),
    "qwen": Provider("https://dashscope.aliyuncs.com/compatible-mode/v1", "DASHSCOPE_BASE_URL", "DASHSCOPE_API_KEY"),
    "ollama": Provider("http://localhost:11434/v1", "OLLAMA_BASE_URL", "OLLAMA_API_KEY"),
}
_ALIASES = {"dashscope": "qwen", "alibaba": "qwen"}


@dataclass(frozen=True)
class Choice:
    provider: str
    name: str
    url: str
    key_variable: str

    @property
    def key(self) -> str:
        return os.environ.get(self.key_variable, "").strip()


def with_flags(settings: Settings, model: str, url: str) -> Settings:
    """One provider's address and key are never lent to another."""
    if model and settings.model and split(model)[0] != split(settings.model)[0]:
        settings = replace(settings, model_url="", model_key_variable="", model_window=0)
    return replace(settings, model=model or settings.model, model_url=url or settings.model_url)


def split(model: str) -> tuple[str | None, str]:
    prefix, _, name = model.strip().partition(":")
    provider = _ALIASES.get(prefix.lower(), prefix.lower())
    return (provider, name) if provider in PROVIDERS else (None, model.strip())


def choose(settings: Settings, language: Language) -> Choice:
    def refuse(key: str, **values: object) -> YanliError:
        return YanliError("bad_model", say(key, language, file=settings_file(), **values))

    if not settings.model.strip():
        raise refuse("chat_no_model")
    provider, name = split(settings.model)
    usual = PROVIDERS[provider or "openai"]
    url = (settings.model_url or os.environ.get(usual.url_variable, "")).strip().rstrip("/")
    if not name or not (provider or url):  # a bare name is enough for a server of one's own
        raise refuse("chat_bad_model", model=settings.model, providers=", ".join(PROVIDERS))
    if url and not _is_address(url):
        raise refuse("chat_bad_url", url=url)
    url = url.removesuffix("/v1" if provider == "anthropic" else "/chat/completions")  # the libraries add these
    choice = Choice(provider or "openai", name, url or usual.url, settings.model_key_variable or usual.key_variable)
    needs_key = settings.model_key_variable or (choice.url == usual.url and provider != "ollama")
    if (needs_key and not choice.key) or not (choice.key.isascii() and choice.key.isprintable()):
        raise refuse("chat_no_key", variable=choice.key_variable)
    return choice


def _is_address(url: str) -> bool:
    try:
        parts = urlsplit(url)
        return parts.scheme in {"http", "https"} and bool(parts.hostname) and parts.port != 0 and url.isprintable()
    except ValueError:
        return False


def connect(choice: Choice) -> Model:
    key = choice.key or "none"  # local servers want none, but the libraries insist
    if choice.provider == "anthropic":
        from pydantic_ai.models.anthropic import AnthropicModel, AnthropicModelSettings
        from pydantic_ai.providers.anthropic import AnthropicProvider

        caching = AnthropicModelSettings(anthropic_cache_instructions=True, anthropic_cache_messages=True)
        anthropic = AnthropicProvider(base_url=choice.url, api_key=key)
        return AnthropicModel(choice.name, provider=anthropic, settings=caching)

    from pydantic_ai.models.openai import OpenAIChatModel
    from pydantic_ai.profiles.openai import OpenAIModelProfile
    from pydantic_ai.providers import alibaba, deepseek, ollama, openai

    # Each knows its own service's departures from OpenAI's API.
    kind = {
        "openai": openai.OpenAIProvider,
        "deepseek": deepseek.DeepSeekProvider,
        "qwen": alibaba.AlibabaProvider,
        "ollama": ollama.OllamaProvider,
    }[choice.provider]
    # The known services say when an answer is whole, so half of one is tried again. Other servers may never say.
    known = choice.provider != "openai" or choice.url == PROVIDERS["openai"].url
    profile = OpenAIModelProfile(openai_chat_streaming_requires_finish_reason=known)
    return OpenAIChatModel(choice.name, provider=kind(base_url=choice.url, api_key=key), profile=profile)
